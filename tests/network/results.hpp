#pragma once

#include <cmath>
#include <numbers>

#include "core/frame_result.hpp"
#include "settings/settings.hpp"

namespace blobscope {

inline Polygon circlePolygon(Vec2 center, double radius, int corners) {
    Polygon polygon;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * i / corners;
        polygon.push_back(center + Vec2{std::cos(angle), std::sin(angle)} * radius);
    }
    return polygon;
}

// A frame of 1000 by 500 pixels at 10 a second, with `count` tracks on a grid. The first is at (0.1, 0.2).
inline FrameResult gridResult(const Settings& settings, int count, std::int64_t frame = 0) {
    FrameResult result{.frame = frame,
                       .time = std::chrono::milliseconds(100) * frame,
                       .size = {1000, 500},
                       .settings = std::make_shared<Settings>(settings)};
    for (int i = 0; i < count; ++i) {
        const Box box{80 + i % 20 * 42, 95 + i / 20 * 20, 40, 10};
        const Vec2 center{box.left + 19.5, box.top + 4.5};
        result.tracks.push_back({.id = i + 1,
                                 .center = center,
                                 .box = box,
                                 .ellipse = {0, 40, 10},
                                 .area = 300,
                                 .velocity = {100, 25}});
        result.outlines.push_back({.id = i + 1, .outer = circlePolygon(center, 5, 12)});
    }
    return result;
}

}  // namespace blobscope
