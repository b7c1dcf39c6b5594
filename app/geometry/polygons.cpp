#include "geometry/polygons.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace blobscope {
namespace {

template <typename Visit>
void forEachEdge(const Polygon& polygon, Visit visit) {
    for (std::size_t from = polygon.size() - 1, to = 0; to < polygon.size(); from = to++)
        visit(polygon[from], polygon[to]);
}

}  // namespace

double signedArea(const Polygon& polygon) {
    double doubled = 0;
    forEachEdge(polygon, [&](Vec2 from, Vec2 to) { doubled += cross(from, to); });
    return doubled / 2;
}

bool isInside(Vec2 point, const Polygon& polygon) {
    bool inside = false;
    forEachEdge(polygon, [&](Vec2 from, Vec2 to) {
        if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
            inside = !inside;
    });
    return inside;
}

double distanceToBorder(Vec2 point, const Polygon& polygon) {
    double leastSquared = std::numeric_limits<double>::infinity();
    forEachEdge(polygon, [&](Vec2 from, Vec2 to) {
        const Vec2 edge = to - from;
        const double along = from == to ? 0 : std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0);
        const Vec2 gap = point - from - edge * along;
        leastSquared = std::min(leastSquared, dot(gap, gap));
    });
    return std::sqrt(leastSquared);
}

}  // namespace blobscope
