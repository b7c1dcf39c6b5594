// Goal: read a download once and whole, and keep a slow live stream open.
// Method: a live stream's stamps keep step with the wall clock, and a download's do not. Only packets that
// had to be waited for are compared, since a live stream too may begin with a burst. One that runs a little
// ahead may be either, so it gets some time to end.
#include "media/stream_pace.hpp"

#include <algorithm>

#include "media/frame_clock.hpp"

namespace blobscope {
namespace {

// A packet that comes sooner was already there.
constexpr std::chrono::milliseconds shortestWait(1);

}  // namespace

DownloadCheck::Verdict DownloadCheck::add(const Arrival& arrival) {
    constexpr std::size_t largestBurst = 64 << 20;
    constexpr std::chrono::seconds longestBurst(60);
    bytes_ += arrival.bytes;
    firstStamp_ = firstStamp_.value_or(arrival.stamp);
    if (bytes_ > largestBurst || arrival.stamp - *firstStamp_ > longestBurst)
        return runsAhead_ ? Verdict::live : Verdict::download;
    if (arrival.wait < shortestWait) return Verdict::undecided;

    if (!firstAwaited_) firstAwaited_ = arrival;
    const double watched = toSeconds(arrival.at - firstAwaited_->at);
    if (watched < (namesFile_ ? 1.5 : 0.3)) return Verdict::undecided;
    const double pace = toSeconds(arrival.stamp - firstAwaited_->stamp) / watched;
    constexpr double inStep = 1.25;
    if (namesFile_) return pace > 0.75 && pace < inStep ? Verdict::live : Verdict::download;
    // Cameras state wrong rates, so without a file's name only a far higher pace counts.
    if (pace >= 4) return Verdict::download;
    constexpr double longestWatch = 5;  // seconds
    runsAhead_ = pace >= inStep;
    return runsAhead_ && watched < longestWatch ? Verdict::undecided : Verdict::live;
}

void StreamPatience::noteWait(Clock::duration wait) {
    constexpr double fading = 0.98;  // a packet
    constexpr int plenty = 1000;
    packets_ = std::min(packets_ + 1, plenty);
    if (wait >= shortestWait) awaitedPackets_ = std::min(awaitedPackets_ + 1, plenty);
    longestWait_ = std::max(toSeconds(wait), longestWait_ * fading);
}

Clock::duration StreamPatience::limit(double statedRate) const {
    constexpr std::chrono::seconds untilPaceIsKnown(30);
    const bool known = awaitedPackets_ >= 8 || packets_ >= 100;
    return std::max(
        {silenceLimit(statedRate), fromSeconds(3 * longestWait_), known ? Time(0) : Time(untilPaceIsKnown)});
}

}  // namespace blobscope
