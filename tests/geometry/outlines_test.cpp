#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "core/frame.hpp"
#include "geometry/labelled_mask.hpp"
#include "geometry/polygons.hpp"

namespace blobscope {
namespace {

using testing::ElementsAre;

constexpr OutlineSettings exact{.simplify = 0};

LabelledMask anyMask() {
    const auto pick = [](int from, int to) { return *rc::gen::resize(100, rc::gen::inRange(from, to)); };
    const cv::Size size(pick(1, 48), pick(1, 48));
    cv::Mat1b mask = noiseMask(size, pick(1, 5), pick(5, 100), pick(1, 1 << 30));
    if (pick(0, 2) == 1) cv::medianBlur(mask, mask, 5);
    return LabelledMask(mask, *rc::gen::element(Connectivity::four, Connectivity::eight));
}

std::vector<Polygon> ringsOf(const Outline& outline) {
    std::vector<Polygon> rings = outline.holes;
    rings.insert(rings.begin(), outline.outer);
    return rings;
}

std::vector<cv::Point2f> toCv(const Polygon& polygon) {
    std::vector<cv::Point2f> points;
    for (const Vec2 corner : polygon) points.emplace_back(corner.x, corner.y);
    return points;
}

// Counts how often the rings wind round each pixel, from their upright edges alone.
cv::Mat1i windings(const Outline& outline, cv::Size size) {
    cv::Mat1i turns(size, 0);
    for (const Polygon& ring : ringsOf(outline)) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 from = ring[i];
            const Vec2 to = ring[(i + 1) % ring.size()];
            for (int y = cvCeil(std::min(from.y, to.y)); y < std::max(from.y, to.y); ++y)
                for (int x = 0; x < from.x; ++x) turns(y, x) += to.y > from.y ? 1 : -1;
        }
    }
    return turns;
}

RC_GTEST_PROP(Outlines, FillingAnExactOutlineGivesTheBlob, ()) {
    const LabelledMask mask = anyMask();
    const auto outlines = mask.trace(exact);
    RC_ASSERT(outlines.size() == mask.ids.size());
    for (const Outline& outline : outlines) {
        const cv::Mat1i blob((mask.labels == static_cast<double>(outline.id)) / 255);
        RC_ASSERT(cv::countNonZero(windings(outline, blob.size()) != blob) == 0);
    }
}

RC_GTEST_PROP(Outlines, ExactRingsTurnAtEveryCorner, ()) {
    for (const Outline& outline : anyMask().trace(exact)) {
        for (const Polygon& ring : ringsOf(outline)) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vec2 in = ring[(i + 1) % ring.size()] - ring[i];
                const Vec2 out = ring[(i + 2) % ring.size()] - ring[(i + 1) % ring.size()];
                RC_ASSERT((in.x == 0) != (in.y == 0));
                RC_ASSERT(dot(in, out) == 0);
            }
        }
    }
}

RC_GTEST_PROP(Outlines, HolesAreTheEnclosedPiecesOfBackground, ()) {
    const LabelledMask mask = anyMask();
    for (const Outline& outline : mask.trace(exact)) {
        cv::Mat rest;
        cv::copyMakeBorder(mask.labels != static_cast<double>(outline.id), rest, 1, 1, 1, 1,
                           cv::BORDER_CONSTANT, 255);
        cv::Mat pieces;
        // Less the blob and what surrounds it.
        const int holes =
            cv::connectedComponents(rest, pieces, mask.connectivity == Connectivity::eight ? 4 : 8) - 2;
        RC_ASSERT(std::ssize(outline.holes) == holes);
        RC_ASSERT(signedArea(outline.outer) > 0);
        for (const Polygon& hole : outline.holes) RC_ASSERT(signedArea(hole) < 0);
    }
}

RC_GTEST_PROP(Outlines, HullIsOpenCvs, ()) {
    const auto asSet = [](const std::vector<cv::Point2f>& points) {
        std::set<std::pair<float, float>> set;
        for (const cv::Point2f& point : points) set.emplace(point.x, point.y);
        return set;
    };
    for (const Outline& outline : anyMask().trace(exact)) {
        std::vector<cv::Point2f> expected;
        cv::convexHull(toCv(outline.outer), expected);
        RC_ASSERT(outline.hull.size() == expected.size());
        RC_ASSERT(asSet(toCv(outline.hull)) == asSet(expected));
        RC_ASSERT(signedArea(outline.hull) == cv::contourArea(expected));
    }
}

bool staysWithin(const Polygon& simple, const Polygon& border, double tolerance) {
    const auto points = toCv(simple);
    return std::ranges::all_of(toCv(border), [&](const cv::Point2f& corner) {
        return std::abs(cv::pointPolygonTest(points, corner, true)) <= tolerance + 1e-4;
    });
}

RC_GTEST_PROP(Outlines, SimplifiedRingsStayWithinTheTolerance, ()) {
    const LabelledMask mask = anyMask();
    const double tolerance = *rc::gen::element(0.3, 0.8, 1.0, 1.5, 4.0, 1000.0);
    const auto borders = mask.trace(exact);
    const auto outlines = mask.trace({.simplify = tolerance});
    for (std::size_t blob = 0; blob < outlines.size(); ++blob) {
        RC_ASSERT(outlines[blob].hull == borders[blob].hull);
        RC_ASSERT(outlines[blob].tips == borders[blob].tips);
        const auto exactRings = ringsOf(borders[blob]);
        const auto rings = ringsOf(outlines[blob]);
        RC_ASSERT(rings.size() == exactRings.size());
        for (std::size_t i = 0; i < rings.size(); ++i) {
            RC_ASSERT(rings[i].size() >= 4U);
            RC_ASSERT(staysWithin(rings[i], exactRings[i], tolerance));
            RC_ASSERT(cv::boundingRect(toCv(rings[i])) == cv::boundingRect(toCv(exactRings[i])));
            auto next = exactRings[i].begin();
            for (const Vec2 corner : rings[i]) {
                next = std::find(next, exactRings[i].end(), corner);
                RC_ASSERT(next != exactRings[i].end());
                ++next;
            }
        }
    }
}

TEST(Outlines, ASnakeIsSimplifiedWithinTheTolerance) {
    const LabelledMask snake(snakeMask({40, 600}));
    EXPECT_TRUE(staysWithin(snake.trace({.simplify = 3})[0].outer, snake.trace(exact)[0].outer, 3));
}

TEST(Outlines, APixelIsASquareAroundItsCentre) {
    cv::Mat1b mask(4, 4, std::uint8_t{0});
    mask(2, 1) = 255;
    EXPECT_THAT(LabelledMask(mask).trace({})[0].outer,
                ElementsAre(Vec2{0.5, 1.5}, Vec2{1.5, 1.5}, Vec2{1.5, 2.5}, Vec2{0.5, 2.5}));
}

TEST(Outlines, TheDefaultToleranceRemovesTheStepsOfSlantedEdges) {
    cv::Mat1b mask(400, 400, std::uint8_t{0});
    cv::fillConvexPoly(mask, std::vector<cv::Point>{{150, 10}, {390, 170}, {260, 390}, {10, 230}}, 255);
    EXPECT_LE(LabelledMask(mask).trace({})[0].outer.size(), 8);
}

TEST(Outlines, ReachTheFarCornerOfTheLargestPicture) {
    constexpr std::uint16_t last = maxPictureSide - 1;
    std::vector<blobscope::Run> runs;
    for (std::uint16_t y = 0; y < last; ++y) runs.push_back({0, y, 1, 0});
    runs.push_back({0, last, maxPictureSide, 0});
    std::vector<Outline> outlines;
    OutlineTracer().trace(runs, std::vector<TrackId>{1}, Connectivity::eight, {}, outlines);
    EXPECT_THAT(outlines[0].outer, testing::Contains(Vec2{last + 0.5, last + 0.5}));
    EXPECT_EQ(outlines[0].hull.size(), 5);
}

RC_GTEST_PROP(Outlines, AReusedTracerSkipsUnconfirmedBlobsAndKeepsNothing, ()) {
    OutlineTracer tracer;
    std::vector<Outline> outlines;
    for (int frame = 0; frame < 3; ++frame) {
        LabelledMask mask = anyMask();
        std::vector<Outline> expected = mask.trace({});
        std::erase_if(expected, [](const Outline& outline) { return outline.id % 3 == 0; });
        std::ranges::replace_if(
            mask.ids, [](TrackId id) { return id % 3 == 0; }, 0);
        tracer.trace(mask.runs, mask.ids, mask.connectivity, {}, outlines,
                     {mask.labels.cols, mask.labels.rows});
        RC_ASSERT(outlines == expected);
    }
}

}  // namespace
}  // namespace blobscope
