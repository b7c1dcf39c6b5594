#include <functional>

#include "detect/scene_fixture.hpp"

namespace blobscope {
namespace {

// Contrast by the distance from a spot's centre.
using Profile = std::function<double(double)>;

Profile gaussianSpot(double sigma, double contrast = 60) {
    return [=](double distance) { return contrast * std::exp(-distance * distance / (2 * sigma * sigma)); };
}

Profile discSpot(double radius, double contrast = 60) {
    return [=](double distance) { return contrast * std::erfc(distance - radius) / 2; };
}

class Spots : public SceneFixture {
protected:
    Spots() {
        wall = cv::Mat1f(wall.size(), 120);
        settings.mode = Mode::local;
        settings.polarity = Polarity::bright;
        settings.threshold = 20;
        settings.minArea = 1;
        settings.close = 0;
    }

    // One in each square of a grid, at a random sub-pixel.
    std::vector<Vec2> scattered(int pitch = 32) {
        std::vector<Vec2> places;
        for (int y = pitch / 2; y < size.height; y += pitch) {
            for (int x = pitch / 2; x < size.width; x += pitch)
                places.push_back({x + random.uniform(0.0, 1.0), y + random.uniform(0.0, 1.0)});
        }
        return places;
    }

    cv::Mat1f withSpots(const std::vector<Vec2>& places, const Profile& profile) const {
        constexpr int reach = 20;
        cv::Mat1f picture = wall.clone();
        for (const Vec2 place : places) {
            const cv::Rect near =
                cv::Rect(cvRound(place.x) - reach, cvRound(place.y) - reach, 2 * reach, 2 * reach) &
                cv::Rect({}, picture.size());
            for (int y = near.y; y < near.br().y; ++y) {
                for (int x = near.x; x < near.br().x; ++x)
                    picture(y, x) += static_cast<float>(profile(std::hypot(x - place.x, y - place.y)));
            }
        }
        return picture;
    }

    // The RMS distance along one axis, from each place to the nearest blob.
    double errorFrom(const std::vector<Vec2>& places) const {
        double squares = 0;
        for (const Vec2 place : places) {
            double least = size.area();
            for (const Blob& blob : found.blobs)
                least = std::min(least, dot(blob.center - place, blob.center - place));
            squares += least;
        }
        return std::sqrt(squares / 2 / static_cast<double>(places.size()));
    }

    double errorOf(const Profile& profile, const std::vector<Vec2>& places) {
        play(withSpots(places, profile));
        return errorFrom(places);
    }

    std::vector<Blob> plainBlobs() {
        DetectSettings plain = settings;
        plain.weightedCenters = false;
        Detection again;
        detector.redetect(plain, needs, again);
        return again.blobs;
    }

    cv::RNG random{7};
};

// No method does better on a Gaussian spot than 0.8 noise / contrast, which is 0.027 here.
TEST_F(Spots, AreFoundNearlyAsWellAsNoiseAllows) {
    for (const double sigma : {1.0, 1.5, 3.0}) {
        settings.polarity = Polarity::bright;
        EXPECT_LT(errorOf(gaussianSpot(sigma), scattered()), 0.04) << sigma;
        settings.polarity = Polarity::dark;
        EXPECT_LT(errorOf(gaussianSpot(sigma, -60), scattered()), 0.04) << sigma;
    }
}

TEST_F(Spots, MayBeDiscsOrRings) {
    EXPECT_LT(errorOf(discSpot(2), scattered()), 0.035);
    EXPECT_LT(errorOf(discSpot(6), scattered()), 0.035);
    const auto colloid = [](double distance) {
        return gaussianSpot(2, 50)(distance) - gaussianSpot(1.2, 40)(distance - 5);
    };
    for (const Polarity polarity : {Polarity::bright, Polarity::dark}) {
        settings.polarity = polarity;
        EXPECT_LT(errorOf(colloid, scattered()), 0.035);
    }
}

TEST_F(Spots, HaveNoFavouriteSubPixelEvenWithAMaskOfAFewPixels) {
    noise = 0;
    deep = true;
    settings.threshold = 1.4;
    EXPECT_LT(errorOf(gaussianSpot(1, 2), scattered()), 0.01);
    EXPECT_LE(found.blobs.at(0).area, 4);
}

TEST_F(Spots, AreNotPulledByASlope) {
    for (int x = 0; x < size.width; ++x) wall.col(x) = 10 + 0.7 * x;
    EXPECT_LT(errorOf(gaussianSpot(2), scattered()), 0.04);
}

TEST_F(Spots, AreNotPulledByANeighbour) {
    std::vector<Vec2> places = scattered();
    for (const Vec2 place : std::vector(places)) {
        const double angle = random.uniform(0.0, 2 * CV_PI);
        places.push_back(place + Vec2{std::cos(angle), std::sin(angle)} * 6.5);
    }
    EXPECT_LT(errorOf(gaussianSpot(1.3), places), 0.05);
}

TEST_F(Spots, AreNotPulledByThePicturesEdge) {
    std::vector<Vec2> places;
    for (int along = 20; along < size.height; along += 20) {
        places.push_back({random.uniform(1.0, 2.0), 1.0 * along});
        places.push_back({1.0 * along, size.height - 1 - random.uniform(1.0, 2.0)});
    }
    EXPECT_LT(errorOf(gaussianSpot(1.5), places), 0.08);
}

TEST_F(Spots, AreWeightedInEveryMode) {
    settings.mode = Mode::level;
    settings.threshold = 150;
    EXPECT_LT(errorOf(gaussianSpot(1.5), scattered()), 0.04);
    settings.mode = Mode::background;
    settings.threshold = 20;
    play(wall, 1);
    EXPECT_LT(errorOf(gaussianSpot(1.5), scattered()), 0.04);
}

TEST_F(Spots, DoNotFollowATextureThatTheBackgroundKnows) {
    wall += 15 * footage::texture(size, 2, 1);
    settings.mode = Mode::background;
    play(wall, 1);
    const std::vector<Vec2> places = scattered();
    const double weighted = errorOf(discSpot(3), places);
    found.blobs = plainBlobs();
    EXPECT_LT(weighted, 1.5 * errorFrom(places));
}

TEST_F(Spots, KeepAllButTheirCentresAndAreTheSameWhenRepeated) {
    play(withSpots(scattered(), gaussianSpot(1.5)));
    std::vector<Blob> plain = plainBlobs();
    ASSERT_EQ(plain.size(), found.blobs.size());
    EXPECT_NE(plain, found.blobs);
    for (std::size_t i = 0; i < plain.size(); ++i) plain[i].center = found.blobs[i].center;
    EXPECT_EQ(plain, found.blobs);

    Detection again;
    detector.redetect(settings, {.runs = true}, again);
    EXPECT_EQ(again.blobs, found.blobs);
}

TEST_F(Spots, ThatTouchKeepThePlainCentre) {
    play(withSpots({{100, 100}, {107, 100.3}}, discSpot(3.5)));
    ASSERT_EQ(found.blobs.size(), 1);
    EXPECT_EQ(found.blobs, plainBlobs());
}

TEST_F(Spots, ThatTouchArePartedAtTheValleyBetweenThem) {
    std::vector<Vec2> places = scattered();
    for (const Vec2 place : std::vector(places)) {
        const double angle = random.uniform(0.0, 2 * CV_PI);
        places.push_back(place + Vec2{std::cos(angle), std::sin(angle)} * 6);
    }
    settings.threshold = 8;
    settings.minArea = 4;
    noise = 0;
    play(withSpots(places, gaussianSpot(1.5)));
    EXPECT_EQ(found.blobs.size(), places.size() / 2);

    settings.valleyDepth = 15;
    for (const double contrast : {60, -60}) {
        settings.polarity = contrast > 0 ? Polarity::bright : Polarity::dark;
        EXPECT_LT(errorOf(gaussianSpot(1.5, contrast), places), 0.06);
        EXPECT_EQ(found.blobs.size(), places.size());
    }
}

TEST_F(Spots, WithNoValleyStayWhole) {
    noise = 1;
    play(withSpots(scattered(), discSpot(5)));
    settings.valleyDepth = 15;
    Detection parted;
    detector.redetect(settings, needs, parted);
    EXPECT_TRUE(parted.blobs == found.blobs);
}

// One side is brighter, so that the weighted centre and the plain one differ.
TEST_F(Spots, DoNotJumpAsTheyGrowLarge) {
    noise = 0;
    settings.mode = Mode::level;
    settings.threshold = 150;
    double lastShift = 0;
    double largestShift = 0;
    for (int step = 0; step <= 80; ++step) {
        const double radius = 6 + 0.1 * step;
        cv::Mat1f picture = withSpots({{100.3, 100.2}}, discSpot(radius));
        for (int x = 80; x < 120; ++x) picture.col(x) = (picture.col(x) - 120) * (1 + 0.02 * (x - 100)) + 120;
        play(picture);
        const double shift = found.blobs.at(0).center.x - plainBlobs().at(0).center.x;
        EXPECT_LT(step == 0 ? 0 : std::abs(shift - lastShift), 0.15) << radius;
        largestShift = std::max(largestShift, lastShift = shift);
    }
    EXPECT_GT(largestShift, 0.2);
    EXPECT_EQ(lastShift, 0);
}

TEST_F(Spots, InNoiseStayInsideTheirBoxes) {
    noise = 10;
    play(wall);
    ASSERT_GT(found.blobs.size(), 500);
    for (const Blob& blob : found.blobs) {
        EXPECT_LE(std::abs(blob.center.x - blob.box.left - (blob.box.width - 1) / 2.0), blob.box.width / 2.0);
        EXPECT_LE(std::abs(blob.center.y - blob.box.top - (blob.box.height - 1) / 2.0),
                  blob.box.height / 2.0);
    }
}

}  // namespace
}  // namespace blobscope
