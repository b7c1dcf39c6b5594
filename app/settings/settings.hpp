#pragma once

#include "settings/calibration_settings.hpp"
#include "settings/detect_settings.hpp"
#include "settings/network_settings.hpp"
#include "settings/outline_settings.hpp"
#include "settings/overlay_settings.hpp"
#include "settings/record_settings.hpp"
#include "settings/source_settings.hpp"
#include "settings/track_settings.hpp"

namespace blobscope {

// Everything that a preset holds. The defaults are the `auto` preset. Threads exchange whole copies.
struct Settings {
    SourceSettings source;
    DetectSettings detect;
    OutlineSettings outline;
    TrackSettings track;
    CalibrationSettings calibration;
    NetworkSettings network;
    RecordSettings record;
    OverlaySettings overlay;

    bool operator==(const Settings&) const = default;
};

}  // namespace blobscope
