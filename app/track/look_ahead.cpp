// Goal: tracks of a file that are as right as its future can make them, in memory that does not grow.
// Method: the linker runs ahead and lays down a path for each subject. When the window of held frames is
// full, the paths are revised with all that it holds, and its oldest third is let go.

#include "track/look_ahead.hpp"

#include "settings/settings.hpp"
#include "track/bridges.hpp"
#include "track/linker.hpp"
#include "track/path_ends.hpp"
#include "track/relinker.hpp"
#include "track/reporter.hpp"

namespace blobscope {
namespace {

constexpr std::int64_t mostHeldFrames = 384;
constexpr std::size_t mostHeldBytes = 64 << 20;
constexpr std::int64_t releasedShare = 3;  // one in this many
constexpr double longestJoinedGap = 100;   // frames

// It counts only what every run has, so that the choice of outputs changes no result.
std::size_t bytesOf(const FrameResult& frame) {
    return frame.blobs.size() * (sizeof(Blob) + sizeof(Shading) + sizeof(Sighting)) +
           2 * frame.runs.size() * sizeof(Run);
}

// The user's numbers hold for joins too.
JoinLimits limitsOf(const HeldFrame& frame) {
    const TrackSettings& settings = frame.result->settings->track;
    const double percent = std::hypot(frame.result->size.width, frame.result->size.height) / 100;
    JoinLimits limits{longestJoinedGap, settings.reach.value_or(100) * percent, 100 * percent};
    if (settings.hiddenTime && frame.period > 0) limits.hiddenFrames = *settings.hiddenTime / frame.period;
    if (settings.speed) limits.step = 2 * *settings.speed * percent * frame.period;
    return limits;
}

}  // namespace

class LookAhead::Window {
public:
    void push(std::shared_ptr<FrameResult> frame) {
        const TrackSettings& settings = frame->settings->track;
        const Observation observation{frame->time, frame->size, frame->blobs, frame->runs};
        if (!linker_.follows(observation)) finish();
        const Sightings& sightings = linker_.update(observation, settings, selection_.chosen());
        selection_.choose(sightings.subjects, settings.subjects, frame->time);
        clock_ += linker_.elapsedFrames();
        heldBytes_ += bytesOf(*frame);
        frames_.push(
            {std::move(frame), sightings.mainPiece, linker_.trails(), clock_, linker_.framePeriod()});
        extendPaths(sightings);
        // One frame leaves for each that comes, so that the outputs are kept evenly busy.
        while (frames_.size() > mostHeldFrames || (heldBytes_ > mostHeldBytes && frames_.size() > 1)) {
            if (frames_.begin() == decided_)
                decideUpTo(decided_ + std::max<std::int64_t>(frames_.size() / releasedShare, 1));
            release();
        }
    }

    void finish() {
        while (frames_.begin() < decided_) release();
        if (frames_.size() > 0) decideUpTo(frames_.end());
        while (frames_.size() > 0) release();
        paths_.clear();
        linker_.reset();
        selection_ = {};
        relinker_ = {};
        reporter_.reset();
    }

    std::shared_ptr<FrameResult> pop() {
        if (ready_.empty()) return nullptr;
        std::shared_ptr<FrameResult> frame = std::move(ready_.front());
        ready_.pop_front();
        return frame;
    }

private:
    void extendPaths(const Sightings& sightings) {
        fed_.clear();
        for (Path& path : paths_)
            if (path.feed != 0) fed_.push_back(&path);
        if (!std::ranges::is_sorted(fed_, {}, &Path::feed)) std::ranges::sort(fed_, {}, &Path::feed);
        const auto fedBy = [&](Serial serial) {
            return *std::ranges::lower_bound(fed_, serial, {}, &Path::feed);
        };
        for (const auto& [piece, whole] : sightings.fusions)
            absorb(*fedBy(piece), *fedBy(whole), frames_, decided_);

        auto sighting = sightings.subjects.begin();
        for (Path* path : fed_) {
            if (sighting != sightings.subjects.end() && sighting->serial == path->feed) {
                path->rows.push_back(*sighting++);
            } else {
                path->feed = 0;
            }
        }
        for (; sighting != sightings.subjects.end(); ++sighting)
            paths_.push_back(startPath(*sighting, frames_, decided_));
    }

    void decideUpTo(std::int64_t end) {
        for (Path& path : paths_) path.forgetRowsBefore(frames_.begin());
        const bool isLast = end == frames_.end();
        const HeldFrame& newest = frames_[frames_.end() - 1];
        relinker_.relink(paths_, frames_, linker_.priors().dartChance(Footing::lost), limitsOf(newest));
        for (Path& path : paths_) {
            if (isLast && !path.rows.empty() && path.rows.back().state == TrackState::predicted)
                path.feed = 0;
            if (path.feed == 0 && path.seenBefore(path.end()) < end) trimEnd(path);
            if (!path.born && path.start < end) trimStart(path);
        }
        traceBack(
            paths_, frames_,
            isLast ? end
                   : frames_.end() - std::min<std::int64_t>(Path::rememberedSnapshots, frames_.end() - end));
        bridgeGaps(paths_, frames_, end);
        std::erase_if(paths_, [](const Path& path) { return path.rows.empty() && path.feed == 0; });

        std::vector<Career> together;
        for (Path& path : paths_) {
            path.settleBefore(end, frames_);
            if (path.has(frames_.end() - 1) && path.rows.back().evident)
                together.push_back(path.rows.back().career);
        }
        reporter_.foresee(together, newest.result->settings->track.subjects);
        decided_ = end;
    }

    void release() {
        const std::int64_t frame = frames_.begin();
        HeldFrame& held = frames_[frame];
        FrameResult& result = *held.result;
        released_.subjects.clear();
        released_.mainPiece = std::move(held.mainPiece);
        for (const Path& path : paths_) {
            if (!path.has(frame)) continue;
            Sighting& row = released_.subjects.emplace_back(path.at(frame));
            row.serial = path.serial;
            row.born = path.born.value_or(result.time);
        }
        reporter_.report(released_, result.time, held.period > 0 ? held.period : linker_.framePeriod(),
                         result.settings->track, result.tracks, result.blobIds);
        heldBytes_ -= bytesOf(result);
        ready_.push_back(std::move(held.result));
        frames_.pop();
    }

    Linker linker_;
    Selection selection_;  // tells the linker whom it must not give up
    double clock_ = 0;

    HeldFrames frames_;
    std::size_t heldBytes_ = 0;
    std::int64_t decided_ = 0;  // frames before this one are final
    std::vector<Path> paths_;   // by rising serial
    std::vector<Path*> fed_;
    Relinker relinker_;

    Sightings released_;
    Reporter reporter_;
    std::deque<std::shared_ptr<FrameResult>> ready_;
};

LookAhead::LookAhead() : window_(std::make_unique<Window>()) {}

LookAhead::~LookAhead() = default;

void LookAhead::push(std::shared_ptr<FrameResult> frame) {
    window_->push(std::move(frame));
}

void LookAhead::finish() {
    window_->finish();
}

std::shared_ptr<FrameResult> LookAhead::pop() {
    return window_->pop();
}

}  // namespace blobscope
