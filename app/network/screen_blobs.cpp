#include "network/screen_blobs.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace blobscope {
namespace {

void placeBox(ScreenBlob& blob, const Box& box, const Calibration& calibration) {
    const Vec2 start{box.left - 0.5, box.top - 0.5};
    const Vec2 end{start.x + box.width, start.y + box.height};
    blob.boxStart = blob.boxEnd = calibration.toScreen(start);
    for (const Vec2 pixels : {Vec2{end.x, start.y}, end, Vec2{start.x, end.y}}) {
        const Vec2 corner = calibration.toScreen(pixels);
        blob.boxStart = {std::min(blob.boxStart.x, corner.x), std::min(blob.boxStart.y, corner.y)};
        blob.boxEnd = {std::max(blob.boxEnd.x, corner.x), std::max(blob.boxEnd.y, corner.y)};
    }
}

// Carries the ellipse over by the transform's slope at the blob's centre.
void placeShape(ScreenBlob& blob, const Track& track, const Calibration& calibration) {
    const Vec2 forwards{std::cos(track.ellipse.angle), std::sin(track.ellipse.angle)};
    const double pixelAspect = calibration.pixelAspect();
    const Vec2 along = calibration.screenVelocity(track.center, {forwards.x / pixelAspect, forwards.y});
    const Vec2 across = calibration.screenVelocity(track.center, {-forwards.y / pixelAspect, forwards.x});
    blob.area = track.area * pixelAspect * std::abs(cross(along, across));

    // Angles need one unit both ways: the screen's height.
    const double aspect = calibration.screenAspect();
    const Vec2 major = Vec2{along.x * aspect, along.y} * track.ellipse.major;
    const Vec2 minor = Vec2{across.x * aspect, across.y} * track.ellipse.minor;
    const Ellipse ellipse = ellipseWithAxes(major, minor);
    blob.extent = {ellipse.major / aspect, ellipse.minor};

    const Vec2 heading = major * std::cos(track.heading - track.ellipse.angle);
    const bool backwards = dot(heading, {std::cos(ellipse.angle), std::sin(ellipse.angle)}) < 0;
    blob.angle = std::fmod(ellipse.angle + (backwards ? 1 : 2) * std::numbers::pi, 2 * std::numbers::pi);
}

}  // namespace

ScreenBlobs toScreenBlobs(const FrameResult& result, const Calibration& calibration) {
    ScreenBlobs screen;
    screen.blobs.reserve(std::min(result.tracks.size(), maxBlobsSent));
    for (const Track& track : result.tracks) {
        ScreenBlob blob{.id = track.id, .age = track.age};
        placeBox(blob, track.box, calibration);
        if (blob.boxEnd.x <= 0 || blob.boxEnd.y <= 0 || blob.boxStart.x >= 1 || blob.boxStart.y >= 1)
            continue;
        // Ids are given in the order of arrival, so the oldest come first.
        if (screen.blobs.size() == maxBlobsSent) {
            ++screen.leftOut;
            continue;
        }
        blob.center = calibration.toScreen(track.center);
        blob.velocity = calibration.screenVelocity(track.center, track.velocity);
        placeShape(blob, track, calibration);
        screen.blobs.push_back(std::move(blob));
    }
    for (const Outline& outline : result.outlines) {
        const auto blob = std::ranges::lower_bound(screen.blobs, outline.id, {}, &ScreenBlob::id);
        if (blob != screen.blobs.end() && blob->id == outline.id) blob->outlines.push_back(&outline);
    }
    return screen;
}

}  // namespace blobscope
