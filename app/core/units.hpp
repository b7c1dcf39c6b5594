#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace blobscope {

// Source time. 64 bits of nanoseconds last 292 years.
using Time = std::chrono::nanoseconds;
// Wall time: for pacing and latency, never for analysis.
using Clock = std::chrono::steady_clock;

constexpr double toSeconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

constexpr Time fromSeconds(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

struct Size {
    int width = 0;
    int height = 0;

    constexpr std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const Size&) const = default;
};

struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
    bool operator==(const Vec2&) const = default;
};

// Whole pixels.
struct Box {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;

    bool operator==(const Box&) const = default;
};

// Closed; the first corner is not repeated.
using Polygon = std::vector<Vec2>;

struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const Rgb&) const = default;
};

// Settings hold places as fractions, (0, 0) and (1, 1) being the picture's outer corners, so that they
// fit any size. Results are in pixels, where (0, 0) is the centre of the first one.
constexpr Vec2 toPixels(Vec2 fraction, Size size) {
    return {fraction.x * size.width - 0.5, fraction.y * size.height - 0.5};
}

constexpr Vec2 toFraction(Vec2 pixels, Size size) {
    return {(pixels.x + 0.5) / size.width, (pixels.y + 0.5) / size.height};
}

}  // namespace blobscope
