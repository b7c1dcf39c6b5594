#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/blob.hpp"

namespace blobscope {

struct Settings;

// What a consumer wants of each frame beyond its tracks. The rest is not computed.
struct Needs {
    bool points = false;
    bool outlines = false;  // with hulls and tips
    bool picture = false;
    bool color = false;       // the picture's chroma
    bool detections = false;  // all that tracking again takes

    Needs& operator|=(const Needs& other) {
        points |= other.points;
        outlines |= other.outlines;
        picture |= other.picture;
        color |= other.color;
        detections |= other.detections;
        return *this;
    }
    bool operator==(const Needs&) const = default;
};

// For a range-based loop over the runs whose blob has an id. Clang 14 cannot compile std::views::filter.
class ConfirmedRuns {
public:
    ConfirmedRuns(const std::vector<Run>& runs, const std::vector<TrackId>& blobIds)
        : run_(runs.data()), end_(run_ + runs.size()), blobIds_(blobIds.data()) {
        skipUnconfirmed();
    }

    ConfirmedRuns begin() const { return *this; }
    const Run* end() const { return end_; }
    bool operator==(const Run* run) const { return run_ == run; }
    const Run& operator*() const { return *run_; }
    void operator++() {
        ++run_;
        skipUnconfirmed();
    }

private:
    void skipUnconfirmed() {
        while (run_ != end_ && blobIds_[run_->blob] == 0) ++run_;
    }

    const Run* run_;
    const Run* end_;
    const TrackId* blobIds_;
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
    std::int64_t breaks = 0;  // the loops, seeks and outages so far; no track outlives one

    Size size;
    double pixelAspect = 1;                    // as in Frame
    std::shared_ptr<const Settings> settings;  // the same pointer until a setting changes

    // The detections, which are all that the tracker is given. They are kept only if asked for.
    bool hasDetections = false;
    std::vector<Blob> blobs;        // in raster order of their first pixels
    std::vector<Run> runs;          // all their pixels
    std::vector<Shading> shadings;  // for each blob

    std::vector<Track> tracks;      // by rising id
    std::vector<TrackId> blobIds;   // for each blob, its oldest track
    std::vector<Run> points;        // the point list, after point set and thinning
    std::vector<Outline> outlines;  // of confirmed blobs; fragments of one subject share an id

    TrackId idOf(const Run& run) const { return blobIds[run.blob]; }

    // The points that outputs write.
    ConfirmedRuns confirmedPoints() const { return {points, blobIds}; }
};

using ResultPtr = std::shared_ptr<const FrameResult>;

}  // namespace blobscope
