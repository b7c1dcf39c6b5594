// Goal: samples from all over a video, for a small share of the work of decoding it.
// Method: a frame costs every frame since the key frame before it. So evenly spread places move back towards
// anchors, the frames at which encoders usually put key frames. Asking the file for its own key frames would
// be cheaper still, but then the samples, and with them the results, would depend on the encoding.
#include "media/sampling.hpp"

#include <algorithm>

namespace blobscope {
namespace {

constexpr std::int64_t anchorSpacing = 250;  // frames: the default key interval of x264 and x265

std::int64_t cheapFrames(Size size) {
    constexpr std::size_t cheapPixels = 250'000'000;
    constexpr std::size_t leastCost = 16'384;  // pixels: a tiny frame is not free
    return static_cast<std::int64_t>(cheapPixels / std::max(size.area(), leastCost));
}

// How many frames past an anchor its samples may lie: a tenth of its span, or more if that is cheap or if a
// third of the video would otherwise go unseen.
std::int64_t reachFrom(std::int64_t anchor, std::int64_t frames, Size size) {
    const std::int64_t span = std::min(anchorSpacing, frames - anchor);
    return std::max({span / 10, span * cheapFrames(size) / frames, span - frames / 3});
}

}  // namespace

int sampleCount(Size size) {
    constexpr std::size_t pixelBudget = 125'000'000;
    return static_cast<int>(std::clamp<std::size_t>(pixelBudget / size.area(), 5, 21));
}

std::vector<std::int64_t> spreadOver(std::int64_t length, std::int64_t count) {
    count = std::min(count, length);
    std::vector<std::int64_t> places;
    places.reserve(count);
    for (std::int64_t part = 0; part < count; ++part) places.push_back((2 * part + 1) * length / (2 * count));
    return places;
}

bool isSmallVideo(std::int64_t frames, Size size) {
    return frames <= cheapFrames(size);
}

std::vector<std::int64_t> videoSampleNumbers(std::int64_t frames, Size size) {
    std::vector<std::int64_t> numbers = spreadOver(frames, sampleCount(size));
    if (isSmallVideo(frames, size)) return numbers;
    for (auto first = numbers.begin(); first != numbers.end();) {
        const std::int64_t anchor = *first / anchorSpacing * anchorSpacing;
        const auto end = std::lower_bound(first, numbers.end(), anchor + anchorSpacing);
        const std::int64_t steps = std::max<std::int64_t>(end - first - 1, 1);
        const std::int64_t reach = std::max(reachFrom(anchor, frames, size), steps);
        for (std::int64_t step = 0; first != end; ++step) *first++ = anchor + step * reach / steps;
    }
    return numbers;
}

}  // namespace blobscope
