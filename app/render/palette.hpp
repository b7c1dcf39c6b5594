#pragma once

#include "core/blob.hpp"
#include "settings/overlay_settings.hpp"

namespace blobscope {

// The colour that the overlay gives a track. Id 0, a blob that is not confirmed, is a neutral grey.
Rgb trackColor(TrackId id, const OverlaySettings& overlay);

}  // namespace blobscope
