#include <cerrno>
#include <deque>
#include <limits>
#include <optional>

#include "output/frame_writer.hpp"
#include "output/paths.hpp"
#include "output/recording_file.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

// So that the quota costs a small share of the past at a time.
constexpr double leastPartsInQuota = 8;

double limitOrInfinity(double limit) {
    return limit > 0 ? limit : std::numeric_limits<double>::infinity();
}

// A part that this run has closed, as it was then.
struct FinishedPart {
    std::filesystem::path path;
    std::uintmax_t bytes = 0;
    std::filesystem::file_time_type changedAt;

    static FinishedPart at(const std::filesystem::path& path) {
        std::error_code missing;
        const std::uintmax_t bytes = file_size(path, missing);
        return {path, missing ? 0 : bytes, last_write_time(path, missing)};
    }
    bool operator==(const FinishedPart&) const = default;
};

// Spreads a run over parts, each a recording of its own.
class RecordingWriter final : public FrameWriter {
public:
    explicit RecordingWriter(const OutputTarget& target)
        : run_(target.run),
          firstPath_(target.path),
          path_(target.path),
          quotaBytes_(limitOrInfinity(run_.settings->record.quotaMegabytes * 1e6)),
          partBytes_(std::min(limitOrInfinity(run_.settings->record.splitMegabytes * 1e6),
                              quotaBytes_ / leastPartsInQuota)),
          partSeconds_(limitOrInfinity(run_.settings->record.splitMinutes * 60)) {
        explainFailure([&] {
            // Through a link, the file that it points to is the one to replace.
            const std::filesystem::path file = weakly_canonical(path_);
            if (target.overwrite) removeRecording(file);
            if (!createRecording(file, run_)) throw writeError(path_, EEXIST);
            file_ = std::make_unique<RecordingFile>(file);
        });
    }

    void write(const FrameResult& result) override {
        explainFailure([&] {
            if (isPartFull(result.time)) startNextPart();
            if (!partStart_) partStart_ = result.time;
            noteGapBefore(result.frame);
            file_->addFrame(result);
            nextFrame_ = result.frame + 1;
        });
    }

    void leaveOut(std::int64_t first, std::int64_t last) override {
        explainFailure([&] {
            noteGapBefore(first);
            file_->addDropped(first, last, "disk");
            nextFrame_ = last + 1;
        });
    }

    void flush() override {
        explainFailure([&] { file_->commit(); });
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
            const std::string_view kept = nextFrame_ ? "; the frames before that are kept" : "";
            if (error.cause() == 0) throw Error("cannot write {}: {}{}", path_.string(), error.what(), kept);
            throw Error("{}{}", writeError(path_, error.cause()).what(), kept);
        }
    }

    void noteGapBefore(std::int64_t frame) {
        if (nextFrame_ && frame > *nextFrame_) file_->addDropped(*nextFrame_, frame - 1, "analysis");
    }

    bool isPartFull(Time now) const {
        return partStart_ && (static_cast<double>(file_->bytes()) >= partBytes_ ||
                              toSeconds(now - *partStart_) >= partSeconds_);
    }

    void finishPart() {
        file_->commit();
        file_->sync();
        file_.reset();
        const FinishedPart part = FinishedPart::at(path_);
        finishedBytes_ += part.bytes;
        if (run_.settings->record.quotaMegabytes > 0) finishedParts_.push_back(part);
    }

    void startNextPart() {
        finishPart();
        keepQuota();
        // A name that is taken is another run's, even with --overwrite.
        do {
            path_ = firstPath_;
            path_.replace_filename(fmt::format("{}_{:06}{}", firstPath_.stem().string(), ++partNumber_,
                                               firstPath_.extension().string()));
        } while (std::filesystem::exists(path_) || !createRecording(path_, run_));
        file_ = std::make_unique<RecordingFile>(path_);
        partStart_.reset();
    }

    // Makes room for one more part. The newest always stays.
    void keepQuota() {
        while (finishedParts_.size() > 1 &&
               static_cast<double>(finishedBytes_) +
                       std::max<double>(partBytes_, finishedParts_.back().bytes) >
                   quotaBytes_) {
            const FinishedPart& oldest = finishedParts_.front();
            // A file that has changed is no longer this run's.
            if (FinishedPart::at(oldest.path) == oldest) removeRecording(weakly_canonical(oldest.path));
            finishedBytes_ -= oldest.bytes;
            finishedParts_.pop_front();
        }
    }

    const RunInfo run_;
    const std::filesystem::path firstPath_;
    std::filesystem::path path_;
    const double quotaBytes_;
    const double partBytes_;
    const double partSeconds_;

    std::unique_ptr<RecordingFile> file_;
    std::int64_t partNumber_ = 1;
    std::optional<Time> partStart_;
    std::optional<std::int64_t> nextFrame_;
    std::deque<FinishedPart> finishedParts_;  // only under a quota
    std::uint64_t finishedBytes_ = 0;
};

}  // namespace

std::unique_ptr<FrameWriter> openRecording(const OutputTarget& target) {
    return std::make_unique<RecordingWriter>(target);
}

}  // namespace blobscope
