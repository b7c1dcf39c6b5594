#pragma once

#include <cstdint>

#include "core/blob.hpp"
#include "settings/overlay_settings.hpp"

namespace blobscope {

struct Rgba {
    Rgb rgb;
    std::uint8_t alpha = 255;

    constexpr Rgba faded(double opacity) const { return {rgb, static_cast<std::uint8_t>(alpha * opacity)}; }
    bool operator==(const Rgba&) const = default;
};

// The colour that the overlay gives a track. Id 0, a blob that is not confirmed, is a neutral grey.
Rgb trackColor(TrackId id, const OverlaySettings& overlay);

// Near black or white, whichever reads better on it.
Rgb inkOn(Rgb background);

}  // namespace blobscope
