#include "output/recording_file.hpp"

#include <utility>

#include "core/version.hpp"
#include "output/recording_format.hpp"
#include "output/recording_log.hpp"
#include "output/track_states.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

constexpr std::string_view setMetaSql = "INSERT OR REPLACE INTO meta VALUES (?, ?)";
constexpr Time syncPeriod = std::chrono::seconds(1);
// A transaction is what a full disk loses.
constexpr std::uint64_t transactionBytes = 256 << 10;
constexpr std::uint64_t frameRowBytes = 48;
constexpr std::uint64_t blobRowBytes = 128;
// Rows that go in one statement share the cost of starting it.
constexpr std::size_t blobBatchRows = 16;

std::string insertBlobsSql(std::size_t rows) {
    // FAIL leaves undoing to the transaction, which saves a journal for each statement.
    std::string sql = "INSERT OR FAIL INTO blobs VALUES ";
    for (std::size_t row = 0; row < rows; ++row) sql += "(?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?),";
    sql.pop_back();
    return sql;
}

Database openForAppending(const std::filesystem::path& path) {
    Database database = Database::forWriting(path);
    // With a write-ahead log, a kill leaves nothing to undo, and readers never hold the writer up.
    // Coming from OFF, the switch itself needs no rollback journal.
    database.execute(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;"
        "PRAGMA wal_autocheckpoint = 4096; PRAGMA journal_size_limit = "
        "33554432");
    return database;
}

}  // namespace

void createRecording(const std::filesystem::path& path, const RunInfo& run, std::int64_t partNumber) {
    removeLogOf(path);
    Database database = Database::forWriting(path);
    database.execute(
        fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                    "PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                    recordingApplicationId, recordingVersion, recordingSchema));
    const double startedAt = toSeconds(run.startedAt.time_since_epoch());
    Statement setMeta = database.prepare(setMetaSql);
    setMeta.with("program_version", programVersion()).next();
    setMeta.with("source", run.source).next();
    setMeta.with("frame_rate", run.frameRate).next();
    setMeta.with("part", partNumber).next();
    setMeta.with("quota_mb", run.settings->record.quotaMegabytes).next();
    setMeta.with("closed", 1).next();
    database.prepare("INSERT INTO meta VALUES ('started_at', strftime('%Y-%m-%dT%H:%M:%fZ', ?, 'unixepoch'))")
        .with(startedAt)
        .next();
    database.execute("COMMIT");
}

RecordingFile::RecordingFile(const std::filesystem::path& path)
    : database_(openForAppending(path)),
      insertFrame_(database_.prepare("INSERT INTO frames VALUES (?,?,?,?,?,?,?,?,?,?,?)")),
      insertBlob_(database_.prepare(insertBlobsSql(1))),
      insertBlobBatch_(database_.prepare(insertBlobsSql(blobBatchRows))),
      fileSize_(database_.prepare("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")) {
    markClosed(false);
}

RecordingFile::~RecordingFile() {
    try {
        database_.rollBack();
        // A file in WAL mode cannot be read from a folder that cannot be written.
        database_.execute("PRAGMA busy_timeout = 100; PRAGMA journal_mode = OFF");
    } catch (const StorageError&) {
        return;  // the disk has failed, or another program is reading
    }
}

void RecordingFile::startSyncing() {
    database_.execute("PRAGMA synchronous = NORMAL");
}

void RecordingFile::addFrame(const FrameResult& result) {
    begin();
    if (!std::exchange(hasFrames_, true)) {
        Statement setMeta = database_.prepare("INSERT OR IGNORE INTO meta VALUES (?, ?)");
        setMeta.with("width", result.size.width).next();
        setMeta.with("height", result.size.height).next();
        setMeta.with("pixel_aspect", result.pixelAspect).next();
        setMeta.with("detections", result.hasDetections).next();
    }
    addSettings(result);
    const Bytes points = encoder_.points(result);
    const Bytes outlines = encoder_.outlines(result);
    const Bytes detections = detectionEncoder_.encode(result);
    insertFrame_
        .with(result.frame, toSeconds(result.time), result.time.count(), result.sourceFrame,
              result.sourceTime.count(), result.size.width, result.size.height, checksumOfRows(result),
              points, outlines, detections)
        .next();
    addBlobs(result);
    pendingBytes_ += frameRowBytes + points.size() + outlines.size() + detections.size() +
                     blobRowBytes * result.tracks.size();
    if (pendingBytes_ >= std::min(transactionBytes, committedBytes_ / 4)) commit();
}

void RecordingFile::addBlobs(const FrameResult& result) {
    for (std::span<const Track> left = result.tracks; !left.empty();) {
        const std::size_t count = left.size() >= blobBatchRows ? blobBatchRows : 1;
        Statement& insert = (count == 1 ? insertBlob_ : insertBlobBatch_).with();
        for (const Track& track : left.first(count)) {
            insert.andWith(result.frame, track.id, toSeconds(result.time), track.center.x, track.center.y,
                           track.area, track.box.left, track.box.top, track.box.width, track.box.height,
                           track.ellipse.angle, track.ellipse.major, track.ellipse.minor, track.velocity.x,
                           track.velocity.y, toSeconds(track.age), spellingOf(track.state), track.heading,
                           double{track.meanLuma}, track.age.count());
        }
        insert.next();
        left = left.subspan(count);
    }
}

void RecordingFile::addSettings(const FrameResult& result) {
    if (!result.settings || result.settings == settings_) return;
    settings_ = result.settings;
    const std::string toml = toToml(*settings_);
    database_
        .prepare(
            "INSERT INTO settings SELECT ?1, ?2 WHERE ?2 IS NOT "
            "(SELECT toml FROM settings ORDER BY frame DESC LIMIT 1)")
        .with(result.frame, toml)
        .next();
    pendingBytes_ += toml.size();
}

void RecordingFile::addDropped(std::int64_t first, std::int64_t last, std::string_view cause) {
    begin();
    database_.prepare("INSERT INTO dropped VALUES (?, ?, ?)").with(first, last, cause).next();
}

void RecordingFile::begin() {
    if (!std::exchange(inTransaction_, true)) database_.execute("BEGIN IMMEDIATE");
}

void RecordingFile::commit() {
    if (!std::exchange(inTransaction_, false)) return;
    fileSize_.with().next();
    const std::uint64_t size = fileSize_.integer(0);
    fileSize_.reset();
    // Then even a full disk has room to fold the log into the file.
    database_.reserve(size);
    database_.execute("COMMIT");
    committedBytes_ = size;
    pendingBytes_ = 0;
    if (Clock::now() - syncedAt_ >= syncPeriod) sync();
}

void RecordingFile::finish() {
    markClosed(true);
}

// The mark goes into the main file at once, so that a copy without the log has it.
void RecordingFile::markClosed(bool closed) {
    begin();
    database_.prepare(setMetaSql).with("closed", closed).next();
    commit();
    sync();
}

void RecordingFile::sync() {
    database_.execute("PRAGMA wal_checkpoint(PASSIVE)");
    syncedAt_ = Clock::now();
}

}  // namespace blobscope
