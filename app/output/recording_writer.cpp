#include <optional>

#include "output/frame_writer.hpp"
#include "output/paths.hpp"
#include "output/recording_file.hpp"
#include "output/recording_log.hpp"
#include "output/recording_parts.hpp"
#include "output/recording_quota.hpp"

namespace blobscope {
namespace {

// The run's frame and time that a recording counts from.
struct Origin {
    std::int64_t frame = 0;
    Time time{};
};

// Spreads a run over parts, each a recording of its own. The claim on the first part holds the name of all.
class RecordingWriter final : public FrameWriter {
public:
    enum class Numbering { ofTheRun, fromZero };

    RecordingWriter(const OutputTarget& target, RecordingQuota quota, Numbering numbering)
        : FrameWriter(target), run_(target.run), quota_(std::move(quota)), path_(claim().name()) {
        if (numbering == Numbering::ofTheRun) origin_.emplace();
        explainFailure([&] {
            createRecording(claim().draft(), run_, partNumber_);
            file_ = std::make_unique<RecordingFile>(claim().draft());
        });
    }

    void write(const Frame& /*picture*/, const ResultPtr& result) override {
        if (!origin_) origin_ = {result->frame, result->time};
        renumbered_ = *result;
        renumbered_.frame -= origin_->frame;
        renumbered_.time -= origin_->time;
        explainFailure([&] { add(renumbered_); });
    }

    void leaveOut(std::int64_t first, std::int64_t last) override {
        const std::int64_t shift = origin_.value_or(Origin()).frame;
        explainFailure([&] {
            noteGapBefore(first - shift);
            file_->addDropped(first - shift, last - shift, "disk");
            nextFrame_ = last - shift + 1;
        });
    }

    void flush() override {
        explainFailure([&] { file_->commit(); });
    }

    // SQLite must not have a file open while it is renamed.
    void commit() override {
        explainFailure([&] {
            closeFile();
            for (const std::filesystem::path& part : laterPartsOf(claim().name())) removeRecording(part);
            commitAndOpen(claim());
        });
    }

    void finish() override {
        explainFailure([&] { finishPart(); });
    }

    FileProgress progress() const override { return {path_, finishedBytes_ + (file_ ? file_->bytes() : 0)}; }

private:
    template <typename Action>
    void explainFailure(const Action& action) {
        try {
            action();
        } catch (const StorageError& error) {
            const std::string_view kept =
                nextFrame_ && claim().isCommitted() ? "; the frames before that are kept" : "";
            if (error.cause() == 0) throw Error("cannot write {}: {}{}", path_.string(), error.what(), kept);
            throw Error("{}{}", writeError(path_, error.cause()).what(), kept);
        }
    }

    void add(const FrameResult& result) {
        if (isPartFull(result.time)) startNextPart();
        if (!partStart_) partStart_ = result.time;
        noteGapBefore(result.frame);
        file_->addFrame(result);
        nextFrame_ = result.frame + 1;
    }

    void noteGapBefore(std::int64_t frame) {
        if (nextFrame_ && frame > *nextFrame_) file_->addDropped(*nextFrame_, frame - 1, "analysis");
    }

    bool isPartFull(Time now) const {
        const double partSeconds = run_.settings->record.splitMinutes * 60;
        return partStart_ && (static_cast<double>(file_->bytes()) >= quota_.partBytes() ||
                              (partSeconds > 0 && toSeconds(now - *partStart_) >= partSeconds));
    }

    void commitAndOpen(OutputClaim& part) {
        // SQLite would take a log that an earlier file left behind for this one's.
        removeLogOf(part.destination());
        part.commit();
        file_ = std::make_unique<RecordingFile>(part.destination());
        file_->startSyncing();
    }

    void closeFile() {
        file_->finish();
        file_.reset();
    }

    void finishPart() {
        closeFile();
        finishedBytes_ += recordingBytes(path_);
        quota_.add(path_);
    }

    void startNextPart() {
        finishPart();
        quota_.makeRoom();
        laterPart_.reset();
        while (!laterPart_) {
            path_ = partPath(claim().name(), ++partNumber_);
            try {
                laterPart_ = std::make_unique<OutputClaim>(path_, false);
            } catch (const OutputTaken&) {
                continue;  // a file that only looks like a part
            }
        }
        createRecording(laterPart_->draft(), run_, partNumber_);
        commitAndOpen(*laterPart_);
        partStart_.reset();
    }

    const RunInfo run_;
    RecordingQuota quota_;
    std::optional<Origin> origin_;
    FrameResult renumbered_;

    std::filesystem::path path_;
    std::unique_ptr<OutputClaim> laterPart_;
    std::unique_ptr<RecordingFile> file_;
    std::int64_t partNumber_ = 1;
    std::optional<Time> partStart_;
    std::optional<std::int64_t> nextFrame_;
    std::uint64_t finishedBytes_ = 0;
};

}  // namespace

std::unique_ptr<FrameWriter> openRecording(const OutputTarget& target) {
    return std::make_unique<RecordingWriter>(target, RecordingQuota(target.run.settings->record, {}),
                                             RecordingWriter::Numbering::ofTheRun);
}

std::unique_ptr<FrameWriter> openDatedRecording(const RunInfo& run) {
    const RecordSettings& settings = run.settings->record;
    RecordingQuota quota(settings, settings.quotaMegabytes > 0 ? datedPartsUnderQuota(settings.folder)
                                                               : std::vector<std::filesystem::path>());
    quota.makeRoom();
    return std::make_unique<RecordingWriter>(OutputTarget{claimDatedRecording(settings.folder), run},
                                             std::move(quota), RecordingWriter::Numbering::fromZero);
}

}  // namespace blobscope
