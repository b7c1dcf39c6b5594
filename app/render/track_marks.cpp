#include "render/track_marks.hpp"

#include <fmt/format.h>

#include <cmath>

#include "render/shapes.hpp"

namespace blobscope {
namespace {

// Lengths are in points.
constexpr double frameMargin = 5;
constexpr double labelGap = 4;
constexpr double longestBracket = 14;
constexpr double shortestTrailStep = 4;
constexpr double arrowHead = 7;
constexpr double tipRadius = 6;
constexpr double smallestCenteredBlob = 18;  // a centre mark would hide a smaller one
constexpr double velocitySeconds = 0.5;
constexpr double longestFade = 0.25;  // of a trail's life, along one straight piece
constexpr double hiddenOpacity = 0.5;

}  // namespace

Pen TrackMarks::penOf(TrackId id) const {
    return {overlay_.lineWidth * canvas_.scale, {trackColor(id, overlay_)}};
}

Pen TrackMarks::penOf(const Track& track) const {
    return penOf(track.id).scaled(1, track.state == TrackState::predicted ? hiddenOpacity : 1);
}

TrackMarks::Corners TrackMarks::frameOf(const Track& track) const {
    const Box& box = track.box;
    const Vec2 margin = Vec2{frameMargin, frameMargin} * canvas_.scale;
    return {toTarget({box.left - 0.5, box.top - 0.5}) - margin,
            toTarget({box.left + box.width - 0.5, box.top + box.height - 0.5}) + margin};
}

void TrackMarks::addLinks(Strokes& strokes) const {
    if (!overlay_.links) return;
    const std::span<const Track> tracks = decorated(result_.tracks);
    const double reach = overlay_.linkDistance / 100 * std::max(result_.size.width, result_.size.height);
    for (const auto& [first, second] : nearLinks(tracks, reach)) {
        // Links fade out towards the limit, so that they do not blink there.
        const double distance = lengthOf(tracks[first].center - tracks[second].center);
        const double opacity = std::clamp(3 * (1 - distance / reach), 0.0, 0.9);
        for (const std::size_t end : {first, second})
            strokes.extend(toTarget(tracks[end].center), penOf(tracks[end]).scaled(0.8, opacity));
        strokes.lift();
    }
}

void TrackMarks::addTrails(const Trails& trails, Strokes& strokes) const {
    if (overlay_.trails)
        for (const Track& track : decorated(result_.tracks))
            if (track.id != selected_) addTrail(trails.of(track.id), penOf(track.id), false, strokes);
    addTrail(trails.of(selected_), penOf(selected_), true, strokes);
}

// From the head backwards. Unless it is `whole`, it narrows and fades with age.
void TrackMarks::addTrail(std::span<const TrailPoint> trail, const Pen& pen, bool whole,
                          Strokes& strokes) const {
    if (trail.size() < 2) return;
    const double shortestStep = shortestTrailStep * canvas_.scale;
    const double fadePerTick = whole ? 0 : 1.0 / fromSeconds(overlay_.trailLength).count();
    const auto extend = [&](Vec2 place, double life) {
        strokes.extend(place, pen.scaled(whole ? 1 : 0.5 + 1.4 * life, life * (2 - life)));
    };
    const Placement placement = canvas_.placement;
    const Time now = result_.time;
    Vec2 last = placement.toTarget(trail.back().place);
    double lastLife = 1;
    double drawnLife = 1;
    extend(last, lastLife);
    PathThinner thinner(last);
    for (auto point = trail.rbegin(); point != trail.rend() && lastLife > 0; ++point) {
        Vec2 place = placement.toTarget(point->place);
        const double life = 1 - (now - point->time).count() * fadePerTick;
        if (life < 0) place = last + (place - last) * (lastLife / (lastLife - life));
        if (dot(place - last, place - last) < shortestStep * shortestStep) {
            if (life < 0) break;
            continue;
        }
        if (thinner.turnsBefore(place) || drawnLife - lastLife > longestFade) {
            extend(last, lastLife);
            drawnLife = lastLife;
        }
        last = place;
        lastLife = std::max(life, 0.0);
    }
    extend(last, lastLife);
    strokes.lift();
}

void TrackMarks::addTips(Strokes& strokes) const {
    if (!overlay_.tips) return;
    for (const Outline& outline : decorated(result_.outlines))
        for (const Vec2 tip : outline.tips)
            strokes.circle(toTarget(tip), tipRadius * canvas_.scale, penOf(outline.id));
}

void TrackMarks::addMarkers(Strokes& strokes) const {
    for (const Track& track : decorated(result_.tracks)) {
        addBox(track, strokes);
        if (overlay_.velocity) addVelocity(track, strokes);
        if (overlay_.centers) addCenter(track, strokes);
    }
}

void TrackMarks::addBox(const Track& track, Strokes& strokes) const {
    const auto [low, high] = frameOf(track);
    const std::array<Vec2, 4> corners{low, {high.x, low.y}, high, {low.x, high.y}};
    const Pen pen = penOf(track);
    if (track.id == selected_) {
        strokes.loop(corners, {pen.width, {{255, 255, 255}}});
    } else if (overlay_.boxes == BoxStyle::box) {
        strokes.loop(corners, pen);
    } else if (overlay_.boxes == BoxStyle::corners) {
        const double arm =
            std::min(longestBracket * canvas_.scale, std::min(high.x - low.x, high.y - low.y) / 4);
        for (const Vec2 corner : corners)
            strokes.line({corner + Vec2{corner.x == low.x ? arm : -arm, 0}, corner,
                          corner + Vec2{0, corner.y == low.y ? arm : -arm}},
                         pen);
    } else if (overlay_.boxes == BoxStyle::ellipse) {
        const Ellipse& ellipse = track.ellipse;
        const Vec2 axis =
            Vec2{std::cos(ellipse.angle), std::sin(ellipse.angle)} * (canvas_.placement.zoom / 2);
        strokes.ellipse(toTarget(track.center), axis * ellipse.major, Vec2{-axis.y, axis.x} * ellipse.minor,
                        pen);
    }
}

void TrackMarks::addVelocity(const Track& track, Strokes& strokes) const {
    const Vec2 start = toTarget(track.center);
    const Vec2 arrow = canvas_.placement.scaled(track.velocity * velocitySeconds);
    const double length = lengthOf(arrow);
    if (length < 2 * canvas_.scale) return;
    const Vec2 tip = start + arrow;
    const Vec2 back = arrow * (-std::min(arrowHead * canvas_.scale, length / 2) / length);
    const Vec2 side = Vec2{-back.y, back.x} * 0.6;
    strokes.line({start, tip}, penOf(track));
    strokes.line({tip + back + side, tip, tip + back - side}, penOf(track));
}

void TrackMarks::addCenter(const Track& track, Strokes& strokes) const {
    const Pen pen = penOf(track);
    const double diameter = pen.width + 5 * canvas_.scale;
    const double extent = std::max(track.box.width, track.box.height) * canvas_.placement.zoom;
    if (track.state != TrackState::seen)
        strokes.circle(toTarget(track.center), diameter * 0.65, pen.scaled(0.75));
    else if (extent >= smallestCenteredBlob * canvas_.scale)
        strokes.dot(toTarget(track.center), {diameter, pen.color});
}

void TrackMarks::addLabels(LabelPass& labels) const {
    // The first label has the first pick of places.
    const auto chosen = std::ranges::lower_bound(result_.tracks, selected_, {}, &Track::id);
    if (chosen != result_.tracks.end() && chosen->id == selected_) addLabel(*chosen, labels);
    if (overlay_.labels == LabelStyle::none) return;
    for (const Track& track : decorated(result_.tracks))
        if (track.id != selected_ && !labels.full()) addLabel(track, labels);
}

void TrackMarks::addLabel(const Track& track, LabelPass& labels) const {
    fmt::memory_buffer text;
    fmt::format_to(fmt::appender(text), "{}", track.id);
    if (overlay_.labels == LabelStyle::position)
        fmt::format_to(fmt::appender(text), "   x {}  y {}", std::lround(track.center.x),
                       std::lround(track.center.y));
    const auto [low, high] = frameOf(track);
    const Pen pen = penOf(track);
    const Vec2 gap{pen.width / 2, labelGap * canvas_.scale};
    // Without a drawn corner to sit on, it goes over the middle.
    const bool cornered =
        overlay_.boxes == BoxStyle::corners || overlay_.boxes == BoxStyle::box || track.id == selected_;
    labels.add({text.data(), text.size()}, low - gap, high + gap, cornered ? 0 : 0.5, pen.color);
}

}  // namespace blobscope
