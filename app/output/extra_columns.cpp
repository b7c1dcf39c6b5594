#include "output/extra_columns.hpp"

#include <fmt/core.h>

#include <limits>

#include "settings/settings.hpp"

namespace blobscope {
namespace {

constexpr Vec2 unknownPlace{std::numeric_limits<double>::quiet_NaN(),
                            std::numeric_limits<double>::quiet_NaN()};
// Which spaces there are does not depend on the picture.
constexpr Size anyPictureSize{640, 480};

}  // namespace

ExtraColumns::ExtraColumns(const Settings& settings) : calibration_(settings.calibration, anyPictureSize) {
    if (calibration_.mapsScreen()) spaces_.push_back(Space::screen);
    if (calibration_.hasScale()) spaces_.push_back(Space::world);
}

std::vector<std::string> ExtraColumns::names(const std::vector<std::string_view>& parts) const {
    std::vector<std::string> names;
    for (const Space space : spaces_) {
        for (const std::string_view part : parts) names.push_back(fmt::format("{}_{}", nameOf(space), part));
    }
    return names;
}

void ExtraColumns::follow(const FrameResult& result) {
    if (spaces_.empty() || (result.settings == settings_ && result.size == size_ &&
                            result.pixelAspect == calibration_.pixelAspect()))
        return;
    settings_ = result.settings;
    size_ = result.size;
    calibration_ = Calibration(settings_->calibration, size_, result.pixelAspect);
}

Vec2 ExtraColumns::position(Space space, Vec2 pixels) const {
    if (space == Space::screen) return calibration_.toScreen(pixels);
    return calibration_.hasScale() ? calibration_.toWorld(pixels) : unknownPlace;
}

Vec2 ExtraColumns::velocity(Space space, Vec2 pixels, Vec2 velocity) const {
    if (space == Space::screen) return calibration_.screenVelocity(pixels, velocity);
    return calibration_.hasScale() ? calibration_.worldVelocity(pixels, velocity) : unknownPlace;
}

}  // namespace blobscope
