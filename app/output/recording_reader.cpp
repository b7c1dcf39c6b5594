#include "output/recording_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <optional>

#include "core/files.hpp"
#include "output/detection_payload.hpp"
#include "output/payload.hpp"
#include "output/recording_format.hpp"
#include "output/recording_log.hpp"
#include "output/track_states.hpp"
#include "settings/option.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

// Frames and nanoseconds stay below this, so that sums and differences of them fit.
constexpr std::int64_t countLimit = std::int64_t{1} << 61;

bool isCount(std::int64_t value) {
    return value >= 0 && value < countLimit;
}

bool startsLikeRecording(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) return false;  // reading a pipe would use it up
    constexpr std::size_t applicationIdAt = 68;
    std::array<char, applicationIdAt + 4> start{};
    std::ifstream(path, std::ios::binary).read(start.data(), start.size());
    const std::string_view header(start.data(), start.size());
    return header.starts_with("SQLite format 3") && header.ends_with("BLOB");
}

// Only SQLite opens it: closing another descriptor would drop the locks of a writer in this process.
Database openRecordingFile(const std::filesystem::path& path) {
    std::error_code failure;
    const bool isFile = is_regular_file(path, failure);
    if (failure) throw Error("cannot read {}: {}; check the path", path.string(), failure.message());
    if (!isFile) throw Error("{} is not a file; name a .blobs file", path.string());
    mendRecording(path);
    Database database = Database::forReading(path);
    if (database.integerOf("PRAGMA application_id") != recordingApplicationId) {
        throw StorageError("another program made it");
    }
    if (const std::int64_t version = database.integerOf("PRAGMA user_version"); version > recordingVersion) {
        throw Error("{} has format version {}, and this blobscope reads up to {}; install a newer blobscope",
                    path.string(), version, recordingVersion);
    }
    return database;
}

// Another version of the program may have had other options. A list goes on over indented lines.
std::string knownEntries(std::string_view toml) {
    std::string known;
    for (const Option& option : options()) {
        const std::size_t start = toml.find(fmt::format("\n{} = ", option.key));
        if (start == std::string_view::npos) continue;
        std::size_t end = toml.find('\n', start + 1);
        while (end < toml.size() - 1 && (toml[end + 1] == ' ' || toml[end + 1] == ']'))
            end = toml.find('\n', end + 1);
        try {
            const std::string_view entry = toml.substr(start, end - start);
            fromToml(entry, "");
            known += entry;
        } catch (const UsageError&) {
            continue;
        }
    }
    return known;
}

// A recording is data: it names no peer, and no file to write or delete.
std::shared_ptr<const Settings> storedSettings(std::string_view toml, const std::string& origin) {
    Settings settings;
    try {
        settings = fromToml(toml, origin);
    } catch (const UsageError&) {
        settings = fromToml(knownEntries(toml), origin);
    }
    settings.network = {};
    settings.record = {};
    return std::make_shared<const Settings>(std::move(settings));
}

Track trackOf(const Statement& row) {
    const auto* state = std::ranges::find(trackStateNames, row.text(13));
    if (state == trackStateNames.end() || row.integer(0) <= 0)
        throw StorageError("a blob's row is not valid");
    const auto whole = [&](int column) { return static_cast<int>(row.integer(column)); };
    const auto finite = [&](int column) {
        const double number = row.number(column);
        if (!std::isfinite(number)) throw StorageError("a blob's row is not valid");
        return number;
    };
    return {.id = row.integer(0),
            .center = {finite(1), finite(2)},
            .box = {whole(4), whole(5), whole(6), whole(7)},
            .ellipse = {finite(8), finite(9), finite(10)},
            .area = static_cast<std::uint32_t>(row.integer(3)),
            .meanLuma = static_cast<float>(finite(15)),
            .velocity = {finite(11), finite(12)},
            .heading = finite(14),
            .age = Time(row.integer(16)),
            .state = static_cast<TrackState>(state - trackStateNames.begin())};
}

Error damageError(const std::string& name, const StorageError& error, std::string_view place = "") {
    if (error.cause() != 0)
        return Error("cannot read {}: {}", name, std::generic_category().message(error.cause()));
    return Error("{} is damaged{}: {}; use another copy of it", name, place, error.what());
}

}  // namespace

// Every query ends within its call, so that a paused replay never holds up a run that still records.
class RecordingReader::Queries {
public:
    explicit Queries(const std::filesystem::path& path) : name_(path), database_(openRecordingFile(path)) {
        readMeta();
        if (info_.hasDetections)
            detectionQuery_ = database_.prepare("SELECT detections FROM frames WHERE frame = ?");
        if (const std::optional<Stamp> first = stampFrom(0)) {
            info_.firstFrame = first->frame;
            info_.firstTime = first->time;
            info_.lastFrame = firstFrameWithout([](const Stamp& /*stamp*/) { return true; }, countLimit) - 1;
            info_.lastTime = stampFrom(info_.lastFrame).value_or(*first).time;
        }
        followSettings(info_.firstFrame);
        info_.run.settings = settings_;
    }

    const RecordingInfo& info() const { return info_; }

    void seek(std::int64_t frame) {
        next_ = std::max<std::int64_t>(frame, 0);
        lastTime_ = Time::min();
    }

    void seek(Time time) {
        seek(firstFrameWithout([&](const Stamp& stamp) { return stamp.time < time; }, info_.lastFrame + 1));
    }

    bool read(const Needs& needs, FrameResult& result) {
        try {
            const bool points = needs.points || (needs.detections && info_.hasDetections);
            if (!frameQuery_.with(next_, points, needs.outlines).next()) return reachEnd();
            readFrameRow(result);
            readDetections(needs, result);
            result.tracks.clear();
            for (blobQuery_.with(result.frame); blobQuery_.next();)
                result.tracks.push_back(trackOf(blobQuery_));
            if (const std::int64_t stored = frameQuery_.integer(8);
                stored != -1 && stored != checksumOfRows(result)) {
                throw StorageError("its rows fail their checksum");
            }
            followSettings(result.frame);
            frameQuery_.reset();
        } catch (const StorageError& error) {
            throw damageError(name_, error, fmt::format(" at frame {}", std::max(next_, info_.firstFrame)));
        }
        result.settings = settings_;
        next_ = result.frame + 1;
        lastTime_ = result.time;
        return true;
    }

private:
    struct Stamp {
        std::int64_t frame = 0;
        Time time{};
    };

    bool reachEnd() const {
        if (!lacksLog_) return false;
        throw Error(
            "{0} may lack its last seconds: it was not closed, and its log {0}-wal is missing; put the log "
            "beside it if you have it",
            name_);
    }

    void readMeta() {
        Statement meta =
            database_.prepare("SELECT key, value, (julianday(value) - 2440587.5) * 864e5 FROM meta");
        const auto side = [&] {
            return static_cast<int>(std::clamp<std::int64_t>(meta.integer(1), 0, maxPictureSide));
        };
        while (meta.next()) {
            const std::string_view key = meta.text(0);
            if (key == "source") info_.run.source = meta.text(1);
            if (key == "frame_rate" && meta.number(1) > 1e-6 && meta.number(1) < 1e9)
                info_.run.frameRate = meta.number(1);
            if (key == "width") info_.size.width = side();
            if (key == "height") info_.size.height = side();
            if (key == "detections") info_.hasDetections = meta.integer(1) != 0;
            if (key == "pixel_aspect") pixelAspect_ = std::clamp(meta.number(1), 0.1, 10.0);
            if (key == "started_at" && std::abs(meta.number(2)) < 9e12) {
                info_.run.startedAt += std::chrono::milliseconds(std::llround(meta.number(2)));
            }
        }
    }

    // Of the first frame at or after this one. Damage counts as the end here; read() reports it.
    std::optional<Stamp> stampFrom(std::int64_t frame) {
        try {
            if (!stampQuery_.with(frame).next()) return std::nullopt;
        } catch (const StorageError&) {
            return std::nullopt;
        }
        const Stamp stamp{stampQuery_.integer(0), Time(stampQuery_.integer(1))};
        stampQuery_.reset();
        if (stamp.frame < frame || !isCount(stamp.frame) || !isCount(stamp.time.count())) return std::nullopt;
        return stamp;
    }

    // Bisects, for a property that the frames have up to some point. Time rises, so it needs no index.
    template <typename Property>
    std::int64_t firstFrameWithout(const Property& has, std::int64_t end) {
        std::int64_t start = info_.firstFrame;
        while (start < end) {
            const std::int64_t middle = start + (end - start) / 2;
            if (const std::optional<Stamp> stamp = stampFrom(middle); stamp && has(*stamp)) {
                start = stamp->frame + 1;
            } else {
                end = middle;
            }
        }
        return start;
    }

    void readFrameRow(FrameResult& result) {
        const Statement& row = frameQuery_;
        result.frame = row.integer(0);
        result.time = Time(row.integer(1));
        result.sourceFrame = row.integer(2);
        result.sourceTime = Time(row.integer(3));
        const auto isSide = [&](int column) {
            return row.integer(column) > 0 && row.integer(column) <= maxPictureSide;
        };
        result.size = {static_cast<int>(row.integer(4)), static_cast<int>(row.integer(5))};
        if (!std::ranges::all_of(std::array{0, 1, 2, 3},
                                 [&](int column) { return isCount(row.integer(column)); }) ||
            result.frame < next_ || result.time < lastTime_ || !isSide(4) || !isSide(5) ||
            result.size.area() > maxPictureArea) {
            throw StorageError("a frame's row is not valid");
        }
        result.pixelAspect = pixelAspect_;
        decoder_.points(row.bytes(6), result);
        decoder_.outlines(row.bytes(7), result);
    }

    void readDetections(const Needs& needs, FrameResult& result) {
        result.breaks = 0;
        result.hasDetections = false;
        if (!needs.detections || !detectionQuery_) return;
        Statement& row = detectionQuery_->with(result.frame);
        detectionDecoder_.decode(row.next() ? row.bytes(0) : Bytes(), result);
        row.reset();
    }

    void followSettings(std::int64_t frame) {
        const std::int64_t since = settingsQuery_.with(frame).next() ? settingsQuery_.integer(0) : -1;
        settingsQuery_.reset();
        if (settings_ && since == settingsSince_) return;
        Statement toml = database_.prepare("SELECT toml FROM settings WHERE frame = ?");
        settings_ = storedSettings(toml.with(since).next() ? toml.text(0) : "", name_);
        settingsSince_ = since;
    }

    std::string name_;
    Database database_;
    bool lacksLog_ = lacksItsLog(name_, database_);
    Statement stampQuery_ =
        database_.prepare("SELECT frame, time_ns FROM frames WHERE frame >= ? ORDER BY frame LIMIT 1");
    Statement frameQuery_ = database_.prepare(
        "SELECT frame, time_ns, source_frame, source_time_ns, width, height, iif(?2, points, NULL),"
        " iif(?3, outlines, NULL), coalesce(checksum, -1) FROM frames WHERE frame >= ?1 ORDER BY frame LIMIT "
        "1");
    Statement blobQuery_ = database_.prepare(
        "SELECT id, x, y, area, left, top, width, height, angle, major, minor, vx, vy, state, heading,"
        " mean_luma, age_ns FROM blobs WHERE frame = ? ORDER BY id");
    Statement settingsQuery_ =
        database_.prepare("SELECT frame FROM settings WHERE frame <= ? ORDER BY frame DESC LIMIT 1");
    std::optional<Statement> detectionQuery_;  // a recording without them may lack their column
    PayloadDecoder decoder_;
    DetectionDecoder detectionDecoder_;
    RecordingInfo info_;
    double pixelAspect_ = 1;

    std::int64_t next_ = 0;
    Time lastTime_ = Time::min();
    std::shared_ptr<const Settings> settings_;
    std::int64_t settingsSince_ = 0;
};

bool isRecording(const std::filesystem::path& path) {
    return endingOf(path) == ".blobs" || startsLikeRecording(path);
}

RecordingReader::RecordingReader(const std::filesystem::path& path) try
    : queries_(std::make_unique<Queries>(path)) {
} catch (const StorageError& error) {
    if (error.cause() != 0 || startsLikeRecording(path)) throw damageError(path, error);
    throw Error("{} is not a blobscope recording; --record makes one", path.string());
}

RecordingReader::~RecordingReader() = default;

const RecordingInfo& RecordingReader::info() const {
    return queries_->info();
}

void RecordingReader::seek(std::int64_t frame) {
    queries_->seek(frame);
}

void RecordingReader::seek(Time time) {
    queries_->seek(time);
}

bool RecordingReader::read(const Needs& needs, FrameResult& result) {
    return queries_->read(needs, result);
}

}  // namespace blobscope
