#include "network/tip_cursors.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace blobscope {
namespace {

// How far a tip may move between frames, beyond its blob's own motion, as a share of the blob's length.
constexpr double tipReachShare = 0.25;
// Pixel steps make a tip's velocity noisy; it is averaged over about this many seconds.
constexpr double tipSmoothingSeconds = 0.05;

// Each tip takes over the id of the nearest earlier one, the closest pairs first.
void inheritIds(std::span<TipCursor> tips, std::span<const TipCursor> earlier, const ScreenBlob& blob,
                double aspect, double elapsedSeconds) {
    const auto lengthOf = [&](Vec2 step) { return std::hypot(step.x * aspect, step.y); };
    const double reach = tipReachShare * blob.extent.x * aspect;
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    for (std::size_t now = 0; now < tips.size(); ++now) {
        for (std::size_t before = 0; before < earlier.size(); ++before) {
            const Vec2 step = tips[now].position - earlier[before].position;
            const double distance = lengthOf(step - (blob.center - earlier[before].blobCenter));
            // The centre also jumps when an arm comes into view, while the fingers stay.
            if (std::min(distance, lengthOf(step)) <= reach) pairs.emplace_back(distance, now, before);
        }
    }
    std::ranges::sort(pairs);
    std::vector<bool> taken(earlier.size());
    for (const auto& [distance, now, before] : pairs) {
        if (tips[now].id != 0 || taken[before]) continue;
        taken[before] = true;
        tips[now].id = earlier[before].id;
        const Vec2 step = tips[now].position - earlier[before].position;
        tips[now].velocity = (earlier[before].velocity * tipSmoothingSeconds + step) *
                             (1 / (tipSmoothingSeconds + elapsedSeconds));
    }
}

}  // namespace

const std::vector<TipCursor>& TipCursors::update(std::span<const ScreenBlob> blobs,
                                                 const Calibration& calibration, double elapsedSeconds) {
    std::vector<TipCursor> cursors;
    for (const ScreenBlob& blob : blobs) {
        const std::size_t first = cursors.size();
        const std::span earlier(std::ranges::lower_bound(cursors_, blob.id, {}, &TipCursor::blob),
                                std::ranges::upper_bound(cursors_, blob.id, {}, &TipCursor::blob));
        const auto add = [&](Vec2 position) {
            if (cursors.size() == maxBlobsSent || std::min(position.x, position.y) < 0 ||
                std::max(position.x, position.y) > 1)
                return;
            cursors.push_back({.blob = blob.id,
                               .position = position,
                               .velocity = blob.velocity,
                               .blobCenter = blob.center});
        };
        for (const Outline* outline : blob.outlines)
            for (const Vec2 tip : outline->tips) add(calibration.toScreen(tip));
        inheritIds(std::span(cursors).subspan(first), earlier, blob, calibration.screenAspect(),
                   elapsedSeconds);
    }
    for (TipCursor& cursor : cursors)
        if (cursor.id == 0) cursor.id = ++lastId_;
    cursors_ = std::move(cursors);
    return cursors_;
}

}  // namespace blobscope
