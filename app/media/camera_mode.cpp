#include "media/camera_mode.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"

namespace blobscope {

ModeChoice chooseMode(const std::vector<CameraMode>& modes, const SourceSettings& settings,
                      const std::string& cameraName) {
    const double wanted = settings.cameraRate.value_or(30);
    constexpr double tolerance = 0.97;  // 29.97 holds 30
    std::vector<ModeChoice> allowed;
    for (const CameraMode& mode : modes) {
        if (settings.cameraSize && mode.size != settings.cameraSize) continue;
        if (!settings.cameraFormat.empty() && toLower(mode.format) != toLower(settings.cameraFormat))
            continue;
        if (mode.rates.empty()) allowed.push_back({mode.format, mode.size});
        for (const double rate : mode.rates) {
            if (!settings.cameraRate || rate >= wanted * tolerance)
                allowed.push_back({mode.format, mode.size, rate});
        }
    }
    if (allowed.empty()) {
        throw UsageError(
            "{} has no mode with that size, rate and format; `blobscope devices` lists its modes",
            cameraName);
    }
    return *std::ranges::max_element(allowed, {}, [&](const ModeChoice& mode) {
        const double rate = mode.rate > 0 ? mode.rate : wanted;
        return std::tuple(std::min(rate, wanted * tolerance), mode.size.area(),
                          -std::round(std::abs(rate - wanted)));
    });
}

}  // namespace blobscope
