#pragma once

#include <cstdint>
#include <memory>
#include <ranges>
#include <vector>

#include "core/blob.hpp"

namespace blobscope {

struct Settings;

// What a consumer wants of each frame beyond its tracks. The rest is not computed.
struct Needs {
    bool points = false;
    bool outlines = false;  // with hulls and tips
    bool color = false;     // the picture's chroma

    Needs& operator|=(const Needs& other) {
        points |= other.points;
        outlines |= other.outlines;
        color |= other.color;
        return *this;
    }
    bool operator==(const Needs&) const = default;
};

// All that is known of one frame. Read-only once published, so any thread may hold it.
struct FrameResult {
    // These two rise through the whole run: over loops, seeks and a camera's return. Dropped frames
    // leave a gap in `frame`.
    std::int64_t frame = 0;
    Time time{};
    // The place in the source, which equals the above in a plain run.
    std::int64_t sourceFrame = 0;
    Time sourceTime{};

    Size size;
    std::shared_ptr<const Settings> settings;  // the same pointer until a setting changes

    std::vector<Track> tracks;      // by rising id
    std::vector<TrackId> blobIds;   // for each blob, its oldest track
    std::vector<Run> points;        // the point list, after point set and thinning
    std::vector<Outline> outlines;  // of confirmed blobs; fragments of one subject share an id

    TrackId idOf(const Run& run) const { return blobIds[run.blob]; }

    // The points that outputs write.
    auto confirmedPoints() const {
        return points | std::views::filter([this](const Run& run) { return idOf(run) != 0; });
    }
};

using ResultPtr = std::shared_ptr<const FrameResult>;

}  // namespace blobscope
