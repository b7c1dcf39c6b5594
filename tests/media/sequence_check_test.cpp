#include "media/sequence_check.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

namespace blobscope {
namespace {

struct DiscScene {
    std::function<std::vector<Vec2>(int picture)> discs;
    bool rim = false;
    double noise = 0;
    double flicker = 0;
    double discLuma = 40;
};

bool seemsUnrelated(const DiscScene& scene, int count) {
    std::mt19937 random(count);
    std::normal_distribution<double> normal;
    SequenceCheck check;
    for (const std::int64_t place : SequenceCheck::placesAmong(count)) {
        const Frame frame = makeFrame({.size = {160, 120}});
        const std::vector<Vec2> discs = scene.discs(static_cast<int>(place));
        const double gain = 1 + scene.flicker * normal(random);
        for (int y = 0; y < 120; ++y) {
            for (int x = 0; x < 160; ++x) {
                const Vec2 at{1.0 * x, 1.0 * y};
                const bool dark =
                    (scene.rim && std::hypot(x - 80, y - 60) > 70) ||
                    std::ranges::any_of(discs, [&](Vec2 disc) { return dot(at - disc, at - disc) < 16; });
                frame.lumaRow(y)[x] = static_cast<std::uint8_t>(std::clamp(
                    (dark ? scene.discLuma : 170) * gain + scene.noise * normal(random), 0.0, 255.0));
            }
        }
        check.add(place, frame);
    }
    return check.picturesAreUnrelated();
}

std::vector<Vec2> scatter(int seed, int count, Vec2 shift = {}) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> share;
    std::vector<Vec2> places(count);
    for (Vec2& place : places) place = Vec2{20 + 120 * share(random), 15 + 90 * share(random)} + shift;
    return places;
}

TEST(SequenceCheck, KnowsPhotographsOfDifferentDishes) {
    for (const int count : {5, 10, 200}) {
        for (const int colonies : {4, 12, 60}) {
            const auto discs = [=](int picture) { return scatter(100 * count + picture, colonies); };
            EXPECT_TRUE(seemsUnrelated({discs}, count)) << count << " of " << colonies;
            EXPECT_TRUE(seemsUnrelated({discs, true, 3, 0.05}, count)) << count << " of " << colonies;
        }
    }
}

TEST(SequenceCheck, JudgesFaintThingsLikePlainOnes) {
    EXPECT_TRUE(seemsUnrelated({.discs = [](int n) { return scatter(n, 12); }, .discLuma = 157}, 10));
    EXPECT_FALSE(seemsUnrelated({.discs =
                                     [](int n) {
                                         return scatter(2, 30, {3.0 * n, 0});
                                     },
                                 .discLuma = 157},
                                10));
}

TEST(SequenceCheck, KnowsPhotographsOfDifferentTexturedScenes) {
    std::mt19937 random(1);
    SequenceCheck check;
    for (const std::int64_t place : SequenceCheck::placesAmong(10)) {
        const Frame frame = makeFrame({.size = {128, 128}});
        std::vector<unsigned> patches(16);
        for (unsigned& luma : patches) luma = random() % 200;
        for (int y = 0; y < 128; ++y) {
            for (int x = 0; x < 128; ++x) frame.lumaRow(y)[x] = patches[y / 32 * 4 + x / 32] + random() % 50;
        }
        check.add(place, frame);
    }
    EXPECT_TRUE(check.picturesAreUnrelated());
}

TEST(SequenceCheck, TakesMotionNoiseAndFlickerForASequence) {
    using Discs = std::function<std::vector<Vec2>(int)>;
    const std::vector<Discs> scenes{
        [](int) { return std::vector<Vec2>(); },
        [](int) { return scatter(1, 12); },
        [](int n) {
            return std::vector<Vec2>{{10 + 14.0 * n, 60}};
        },
        [](int n) {
            return std::vector<Vec2>{{80 + 40 * std::cos(0.4 * n), 60 + 40 * std::sin(0.4 * n)}};
        },
        [](int n) {
            return scatter(2, 30, {3.0 * n, 0});
        },
        [](int n) {
            return scatter(3, 12, {1.0 * (n * n % 3), 1.0 * (n % 2)});
        }};
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        for (const int count : {3, 10}) {
            EXPECT_FALSE(seemsUnrelated({scenes[i]}, count)) << i << " in " << count;
            EXPECT_FALSE(seemsUnrelated({scenes[i], true, 10, 0.1}, count)) << i << " in " << count;
        }
    }
}

}  // namespace
}  // namespace blobscope
