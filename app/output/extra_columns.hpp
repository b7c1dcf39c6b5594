#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/frame_result.hpp"
#include "geometry/calibration.hpp"

namespace blobscope {

enum class Space { screen, world };

constexpr std::string_view nameOf(Space space) {
    return space == Space::screen ? "screen" : "world";
}

// The calibrated positions that a file holds beside pixels. The settings at its start decide which there
// are; each frame's own settings give the values.
class ExtraColumns {
public:
    explicit ExtraColumns(const Settings& settings);

    const std::vector<Space>& spaces() const { return spaces_; }

    // Such as screen_x, for each space and then each of the parts.
    std::vector<std::string> names(const std::vector<std::string_view>& parts) const;

    void follow(const FrameResult& result);

    // Not a number in a frame that has lost its scale.
    Vec2 position(Space space, Vec2 pixels) const;
    Vec2 velocity(Space space, Vec2 pixels, Vec2 velocity) const;

private:
    std::vector<Space> spaces_;
    std::shared_ptr<const Settings> settings_;
    Size size_;
    Calibration calibration_;
};

}  // namespace blobscope
