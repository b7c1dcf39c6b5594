#pragma once

#include <span>
#include <vector>

#include "core/blob.hpp"
#include "settings/detect_settings.hpp"
#include "settings/outline_settings.hpp"

namespace blobscope {

// Turns runs into polygons. One thread at a time.
class OutlineTracer {
public:
    // One outline for each blob whose id is not 0, in the order of the blobs.
    void trace(std::span<const Run> runs, std::span<const TrackId> blobIds, Connectivity connectivity,
               const OutlineSettings& settings, std::vector<Outline>& outlines);
};

}  // namespace blobscope
