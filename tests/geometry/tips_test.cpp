#include <gmock/gmock.h>

#include <numbers>

#include "geometry/labelled_mask.hpp"

namespace blobscope {
namespace {

// Draws round-ended strokes, scaled and turned about the picture's centre.
class Figure {
public:
    Figure(double scale, double degrees) : scale_(scale), turn_(degrees * std::numbers::pi / 180) {}

    // Returns the far end of the stroke's cap.
    Vec2 stroke(Vec2 from, Vec2 to, double width) {
        const auto toPoint = [](Vec2 place) { return cv::Point(cvRound(place.x), cvRound(place.y)); };
        cv::line(mask_, toPoint(place(from)), toPoint(place(to)), 255, cvRound(width * scale_));
        return place(to + (to - from) * (width / 2 / std::hypot(to.x - from.x, to.y - from.y)));
    }

    std::vector<Vec2> tips(const OutlineSettings& settings = {}) const {
        return LabelledMask(mask_).trace(settings).at(0).tips;
    }

    // Within `slack` of the figure's own units.
    int countTipsNear(Vec2 expected, double slack) const {
        return static_cast<int>(std::ranges::count_if(tips(), [&](Vec2 tip) {
            return std::hypot(tip.x - expected.x, tip.y - expected.y) < slack * scale_ + 1.5;
        }));
    }

private:
    Vec2 place(Vec2 p) const {
        const Vec2 turned{p.x * std::cos(turn_) - p.y * std::sin(turn_),
                          p.x * std::sin(turn_) + p.y * std::cos(turn_)};
        return (Vec2{30, 30} + turned) * scale_;
    }

    double scale_;
    double turn_;
    cv::Mat1b mask_ = cv::Mat1b::zeros(cvRound(60 * scale_), cvRound(60 * scale_));
};

class TipsAtAnyPose : public testing::TestWithParam<std::tuple<double, double>> {
protected:
    Figure figure_{std::get<0>(GetParam()), std::get<1>(GetParam())};
};

TEST_P(TipsAtAnyPose, AHandHasFiveAndNoneWhereItsArmLeavesThePicture) {
    figure_.stroke({0, 4}, {0, 60}, 6);
    figure_.stroke({0, -1}, {0, 1}, 9);
    std::vector<Vec2> fingertips;
    for (const Vec2 end : {Vec2{-11, -2}, Vec2{-6, -12}, Vec2{-0.5, -14}, Vec2{5, -12.5}, Vec2{9, -8}})
        fingertips.push_back(figure_.stroke({0, 1}, end, 1.8));
    EXPECT_EQ(figure_.tips().size(), 5);
    for (const Vec2 fingertip : fingertips) EXPECT_EQ(figure_.countTipsNear(fingertip, 0.6), 1);
}

TEST_P(TipsAtAnyPose, AStandingPersonHasOneAtTheTopOfTheHead) {
    figure_.stroke({-3, -12}, {-3, 2}, 5);
    figure_.stroke({3, -12}, {3, 2}, 5);
    figure_.stroke({0, -20}, {0, 2}, 3);
    figure_.stroke({-2.5, 0}, {-4, 22}, 3.5);
    figure_.stroke({2.5, 0}, {4, 22}, 3.5);
    const Vec2 crown = figure_.stroke({0, -18.5}, {0, -20}, 4.5);
    EXPECT_EQ(figure_.countTipsNear(crown, 1), 1);
}

TEST_P(TipsAtAnyPose, ARoundBlobHasNone) {
    figure_.stroke({0, 0}, {0, 1}, 8);
    EXPECT_THAT(figure_.tips(), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Tips, TipsAtAnyPose,
                         testing::Combine(testing::Values(3.0, 6.0, 15.0),
                                          testing::Values(0.0, 37.0, 90.0, 200.0)));

TEST(Tips, FollowTheirSettings) {
    Figure knob(6, 0);
    knob.stroke({0, 0}, {0, 1}, 40);
    knob.stroke({0, 0}, {0, -23}, 2);
    EXPECT_EQ(knob.tips().size(), 0);
    EXPECT_EQ(knob.tips({.tipLength = 20}).size(), 1);
    EXPECT_EQ(knob.tips({.tipLength = 20, .tipAngle = 0}).size(), 0);
}

}  // namespace
}  // namespace blobscope
