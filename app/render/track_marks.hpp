#pragma once

#include "render/labels.hpp"
#include "render/strokes.hpp"
#include "render/trails.hpp"

namespace blobscope {

// Turns one frame's tracks into the overlay's lines and labels. Each call adds one layer, if it is on.
class TrackMarks {
public:
    TrackMarks(const FrameResult& result, const Canvas& canvas, const OverlaySettings& overlay,
               TrackId selected)
        : result_(result), canvas_(canvas), overlay_(overlay), selected_(selected) {}

    void addLinks(Strokes& strokes) const;
    void addTrails(const Trails& trails, Strokes& strokes) const;
    void addTips(Strokes& strokes) const;
    // Boxes, velocities and centres.
    void addMarkers(Strokes& strokes) const;
    void addLabels(LabelPass& labels) const;

private:
    struct Corners {
        Vec2 topLeft;
        Vec2 bottomRight;
    };

    Vec2 toTarget(Vec2 pixels) const { return canvas_.placement.toTarget(pixels); }
    Pen penOf(TrackId id) const;
    Pen penOf(const Track& track) const;
    Corners frameOf(const Track& track) const;

    void addTrail(std::span<const TrailPoint> trail, const Pen& pen, bool whole, Strokes& strokes) const;
    void addBox(const Track& track, Strokes& strokes) const;
    void addVelocity(const Track& track, Strokes& strokes) const;
    void addCenter(const Track& track, Strokes& strokes) const;
    void addLabel(const Track& track, LabelPass& labels) const;

    const FrameResult& result_;
    const Canvas& canvas_;
    const OverlaySettings& overlay_;
    TrackId selected_;
};

}  // namespace blobscope
