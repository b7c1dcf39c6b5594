#include "ui/picking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/luma_weights.hpp"

namespace blobscope::ui {

TrackId trackAt(const FrameResult& result, Vec2 pixel, double reach) {
    TrackId nearest = 0;
    double least = std::numeric_limits<double>::infinity();
    for (const Track& track : result.tracks) {
        const Box& box = track.box;
        const bool near = pixel.x >= box.left - reach && pixel.x < box.left + box.width + reach &&
                          pixel.y >= box.top - reach && pixel.y < box.top + box.height + reach;
        const double distance = dot(track.center - pixel, track.center - pixel);
        if (!near || distance >= least) continue;
        nearest = track.id;
        least = distance;
    }
    return nearest;
}

Rgb colorAt(const Frame& picture, Vec2 pixel) {
    const auto x = static_cast<int>(pixel.x);
    const auto y = static_cast<int>(pixel.y);
    const double luma = picture.lumaAt(x, y);
    const auto chroma = [&](int channel) {
        return picture.layout.color ? picture.chromaRow(y / 2)[x / 2 * 2 + channel] - 128 : 0;
    };
    const auto [ofRed, ofBlue] = lumaWeightsOf(picture.layout.matrix);
    const double red = luma + 2 * (1 - ofRed) * chroma(1);
    const double blue = luma + 2 * (1 - ofBlue) * chroma(0);
    const double green = (luma - ofRed * red - ofBlue * blue) / (1 - ofRed - ofBlue);
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 255.0)));
    };
    return {byte(red), byte(green), byte(blue)};
}

}  // namespace blobscope::ui
