#include <algorithm>
#include <cmath>
#include <random>

#include "media/demo_figures.hpp"
#include "media/frame_clock.hpp"
#include "media/openers.hpp"
#include "media/sampling.hpp"

namespace blobscope {
namespace {

// Plaster under a lamp that stands off to one side.
std::vector<std::uint8_t> paintWall() {
    std::vector<std::uint8_t> wall(demoSize.area());
    std::minstd_rand grain(1);
    for (int y = 0; y < demoSize.height; ++y) {
        for (int x = 0; x < demoSize.width; ++x) {
            const Vec2 fromLamp{(x - 0.42 * demoSize.width) / demoSize.width,
                                (y - 0.4 * demoSize.height) / demoSize.width * 1.2};
            wall[y * demoSize.width + x] = static_cast<std::uint8_t>(
                55 + 172 / (1 + 3.2 * dot(fromLamp, fromLamp)) + static_cast<double>(grain() % 4));
        }
    }
    return wall;
}

// Raises the cover, 0 to 255, under a stroke with a soft edge.
void castShadow(const Stroke& stroke, std::vector<std::uint8_t>& cover) {
    constexpr float penumbra = 3;  // pixels to either side
    const double margin = std::max(stroke.fromRadius, stroke.toRadius) + penumbra + 1;
    const auto span = [&](double a, double b, int limit) {
        return std::pair(std::max(static_cast<int>(std::min(a, b) - margin), 0),
                         std::min(static_cast<int>(std::max(a, b) + margin), limit));
    };
    const auto [left, right] = span(stroke.from.x, stroke.to.x, demoSize.width);
    const auto [top, bottom] = span(stroke.from.y, stroke.to.y, demoSize.height);
    const float startX = stroke.from.x;
    const float runX = stroke.to.x - stroke.from.x;
    const float runY = stroke.to.y - stroke.from.y;
    const float perLength = 1 / (runX * runX + runY * runY);
    const float radius = stroke.fromRadius;
    const float taper = stroke.toRadius - stroke.fromRadius;
    // Clamping by absolute values has no branch, so the loop vectorises.
    const auto unit = [](float value) { return (std::abs(value) - std::abs(value - 1) + 1) / 2; };
    for (int y = top; y < bottom; ++y) {
        std::uint8_t* row = &cover[y * demoSize.width];
        const float dy = y - stroke.from.y;
        for (int x = left; x < right; ++x) {
            const float dx = x - startX;
            const float along = unit((dx * runX + dy * runY) * perLength);
            const float offX = dx - along * runX;
            const float offY = dy - along * runY;
            const float inner = radius + along * taper;
            const float outer = inner + penumbra;
            const float depth = unit((outer * outer - offX * offX - offY * offY) / (4 * penumbra * inner));
            row[x] = std::max(row[x], static_cast<std::uint8_t>(255.5F * depth * depth * (3 - 2 * depth)));
        }
    }
}

// Any frame can be drawn from its number alone.
class DemoSource final : public Source {
public:
    explicit DemoSource(std::stop_token stop) : stop_(std::move(stop)) {}

    const SourceInfo& info() const override { return info_; }

    std::optional<Frame> read(const FrameAllocator& allocate, bool color) override {
        if (stop_.stop_requested()) return std::nullopt;
        return draw(next_++, allocate, color);
    }

    void seek(std::int64_t index) override { next_ = std::max<std::int64_t>(index, 0); }

    std::vector<Frame> sample() override {
        constexpr int firstMinute = 1800;
        std::vector<Frame> frames;
        for (const std::int64_t index : spreadOver(firstMinute, sampleCount(demoSize))) {
            frames.push_back(draw(index, allocateHostMemory, true));
        }
        return frames;
    }

private:
    Frame draw(std::int64_t index, const FrameAllocator& allocate, bool color) {
        Frame frame = makeFrame({.size = demoSize, .color = color}, allocate);
        placeEvenly(frame, index, info_.frameRate);
        std::ranges::fill(cover_, 0);
        for (const Stroke& stroke : demoStrokes(toSeconds(frame.time))) castShadow(stroke, cover_);
        for (int y = 0; y < demoSize.height; ++y) shadeRow(y, frame.lumaRow(y));
        for (int y = 0; color && y < demoSize.height / 2; ++y)
            tintRow(frame.lumaRow(2 * y), frame.chromaRow(y));
        frame.decodedAt = Clock::now();
        return frame;
    }

    void shadeRow(int y, std::uint8_t* __restrict luma) const {
        constexpr int darkening = 184;  // of 256
        const std::uint8_t* wall = &wall_[y * demoSize.width];
        const std::uint8_t* cover = &cover_[y * demoSize.width];
        for (int x = 0; x < demoSize.width; ++x) luma[x] = wall[x] * (256 - (cover[x] * darkening >> 8)) >> 8;
    }

    // The lamp is warm, and the light that reaches into its shadows is cool.
    static void tintRow(const std::uint8_t* luma, std::uint8_t* __restrict chroma) {
        for (int x = 0; x < demoSize.width; x += 2) {
            const int lamp = std::min<int>(luma[x], 150);
            chroma[x] = 143 - (lamp * 74 >> 8);
            chroma[x + 1] = 121 + (lamp * 46 >> 8);
        }
    }

    std::stop_token stop_;
    SourceInfo info_{.name = "demo", .size = demoSize};
    std::vector<std::uint8_t> wall_ = paintWall();
    std::vector<std::uint8_t> cover_ = std::vector<std::uint8_t>(demoSize.area());
    std::int64_t next_ = 0;
};

}  // namespace

std::unique_ptr<Source> openDemo(std::stop_token stop) {
    return std::make_unique<DemoSource>(std::move(stop));
}

}  // namespace blobscope
