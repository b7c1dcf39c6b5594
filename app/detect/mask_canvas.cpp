#include "detect/mask_canvas.hpp"

#include <algorithm>
#include <cmath>

namespace blobscope {

MaskCanvas::MaskCanvas(Size size)
    : size_(size),
      wordsPerRow_(FrameLayout{size}.pitch() / 64),
      words_(Size{wordsPerRow_, size.height}.area()) {}

void MaskCanvas::paint(const Box& box, bool set) {
    const int end = std::min(box.left + box.width, size_.width);
    for (int y = std::max(box.top, 0); y < std::min(box.top + box.height, size_.height); ++y) {
        for (int x = std::max(box.left, 0); x < end; x = (x / 64 + 1) * 64) {
            const int count = std::min(end - x, 64 - x % 64);
            const std::uint64_t bits = ~std::uint64_t{0} >> (64 - count) << x % 64;
            std::uint64_t& word = words_[y * wordsPerRow_ + x / 64];
            word = set ? word | bits : word & ~bits;
        }
    }
}

void MaskCanvas::paint(const Polygon& polygon, bool set) {
    const auto firstFrom = [](double place, int count) {
        return static_cast<int>(std::ceil(std::clamp<double>(place, 0, count)));
    };
    std::vector<std::vector<int>> crossings(size_.height);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        Vec2 from = toPixels(polygon[i], size_);
        Vec2 to = toPixels(polygon[(i + 1) % polygon.size()], size_);
        if (from.y > to.y) std::swap(from, to);
        for (int y = firstFrom(from.y, size_.height); y < firstFrom(to.y, size_.height); ++y) {
            const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            crossings[y].push_back(firstFrom(x, size_.width));
        }
    }
    for (int y = 0; y < size_.height; ++y) {
        std::vector<int>& row = crossings[y];
        std::ranges::sort(row);
        for (std::size_t i = 0; i + 1 < row.size(); i += 2)
            paint(Box{row[i], y, row[i + 1] - row[i], 1}, set);
    }
}

MaskCanvas paintRegion(const std::vector<Polygon>& include, const std::vector<Polygon>& exclude, Size size) {
    MaskCanvas canvas(size);
    if (include.empty()) canvas.paint(Box{0, 0, size.width, size.height}, true);
    for (const Polygon& polygon : include) canvas.paint(polygon, true);
    for (const Polygon& polygon : exclude) canvas.paint(polygon, false);
    return canvas;
}

}  // namespace blobscope
