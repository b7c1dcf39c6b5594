#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "render/gl_objects.hpp"
#include "render/renderer.hpp"
#include "settings/settings.hpp"

// Hand-made views, and a surface to draw them on and read back.
namespace blobscope::test {

struct Pixels {
    Size size;
    std::vector<std::uint8_t> rgba;

    Rgb at(int x, int y) const {
        const std::uint8_t* pixel = &rgba.at(4 * (Size{size.width, y}.area() + x));
        return {pixel[0], pixel[1], pixel[2]};
    }

    int countOtherThan(Rgb color, Box box) const {
        int count = 0;
        for (int y = box.top; y < box.top + box.height; ++y)
            for (int x = box.left; x < box.left + box.width; ++x) count += at(x, y) != color;
        return count;
    }

    bool operator==(const Pixels&) const = default;
};

inline Box wholeOf(Size size) {
    return {0, 0, size.width, size.height};
}

// What `draw` leaves on a surface of this size and colour.
template <typename Draw>
Pixels capture(Size size, Draw draw, Rgb background = {}) {
    GlSurface surface;
    surface.begin(size);
    clearTo({background});
    draw();
    return {size, readPixels(size)};
}

inline Pixels drawFitted(Renderer& renderer, Size picture, const OverlaySettings& overlay, double zoom = 1) {
    const Size size{static_cast<int>(picture.width * zoom), static_cast<int>(picture.height * zoom)};
    return capture(size, [&] { renderer.draw({size, wholeOf(size), {.zoom = zoom}}, overlay); });
}

// The picture alone.
inline OverlaySettings noLayers() {
    return {.points = false,
            .pointOpacity = 100,
            .fillOpacity = 100,
            .outlines = false,
            .boxes = BoxStyle::none,
            .centers = false,
            .labels = LabelStyle::none,
            .trails = false};
}

// The row padding is white, so that it shows if it leaks.
inline Frame flatFrame(const FrameLayout& layout, std::uint8_t luma) {
    Frame frame = makeFrame(layout);
    std::ranges::fill(frame.memory->bytes(), 255);
    const int bytes = layout.deep ? 2 : 1;
    for (int y = 0; y < layout.size.height; ++y)
        std::memset(frame.lumaRow(y * bytes), luma, layout.size.width * bytes);
    for (int y = 0; layout.color && y < layout.chromaSize().height; ++y)
        std::memset(frame.chromaRow(y), 128, layout.chromaSize().width * 2);
    return frame;
}

inline Polygon borderOf(Box box) {
    const Vec2 low{box.left - 0.5, box.top - 0.5};
    const Vec2 high = low + Vec2{1.0 * box.width, 1.0 * box.height};
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

// Adds a rectangular blob with its points and, unless its id is 0, its track and outline.
inline void addBlob(FrameResult& result, TrackId id, Box box) {
    for (int y = box.top; y < box.top + box.height; ++y)
        result.points.push_back({static_cast<std::uint16_t>(box.left), static_cast<std::uint16_t>(y),
                                 static_cast<std::uint32_t>(box.width),
                                 static_cast<std::uint32_t>(result.blobIds.size())});
    result.blobIds.push_back(id);
    if (id == 0) return;
    const Vec2 center{box.left + (box.width - 1) / 2.0, box.top + (box.height - 1) / 2.0};
    result.tracks.push_back({.id = id, .center = center, .box = box, .age = result.time});
    result.outlines.push_back({.id = id, .outer = borderOf(box)});
}

inline View viewOf(FrameResult result, Frame picture = {}) {
    result.settings = std::make_shared<const Settings>();
    return {.picture = std::move(picture), .result = std::make_shared<const FrameResult>(std::move(result))};
}

}  // namespace blobscope::test
