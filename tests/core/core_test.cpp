#include <gmock/gmock.h>

#include <numbers>
#include <random>
#include <thread>

#include "core/blob.hpp"
#include "core/bounded_queue.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/frame.hpp"
#include "core/recycler.hpp"
#include "core/text.hpp"

namespace blobscope {
namespace {

TEST(Ellipse, RecoversTheAxesAndAngleOfAnyRotation) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit;
    for (int round = 0; round < 200; ++round) {
        const double angle = (unit(random) - 0.5) * 3.1;
        const double minor = 1 + 20 * unit(random);
        const double major = minor + 1 + 20 * unit(random);
        // A filled ellipse's variance along an axis is its length squared over 16.
        const double along = major * major / 16;
        const double across = minor * minor / 16;
        const double c = std::cos(angle);
        const double s = std::sin(angle);
        const Ellipse found = toEllipse(
            {along * c * c + across * s * s, (along - across) * c * s, along * s * s + across * c * c});
        EXPECT_NEAR(found.angle, angle, 1e-9);
        EXPECT_NEAR(found.major, major, 1e-9);
        EXPECT_NEAR(found.minor, minor, 1e-9);
    }
    EXPECT_EQ(toEllipse({1, -0.0, 4}).angle, std::numbers::pi / 2);
}

TEST(Frame, SizesPastTheLimitAreRefused) {
    EXPECT_NO_THROW(checkPictureSize({7680, 4320}));
    EXPECT_THROW(makeFrame({{maxPictureSide + 1, 1}}), Error);
    EXPECT_THROW(makeFrame({{maxPictureSide, maxPictureSide}}), Error);
    EXPECT_THROW(makeFrame({{0, 4}}), Error);
}

TEST(Text, ANumberMustBeWholeAndFinite) {
    EXPECT_EQ(parseNumber(" -1.5 "), -1.5);
    for (const char* text : {"", "1,5", "12px", "nan", "inf", "1e999"})
        EXPECT_EQ(parseNumber(text), std::nullopt);
    EXPECT_THAT(split(" a, b ,,c", ","), testing::ElementsAre("a", "b", "c"));
}

TEST(BoundedQueue, KeepsOrderAndDrainsAfterClosing) {
    BoundedQueue<int> queue(2);
    const std::jthread producer([&] {
        for (int item = 0; item < 1000; ++item) queue.push(item);
        queue.close();
    });
    int expected = 0;
    while (const std::optional<int> item = queue.pop()) EXPECT_EQ(*item, expected++);
    EXPECT_EQ(expected, 1000);
    EXPECT_FALSE(queue.push(0));
}

TEST(Recycler, ReusesOnlyWhatNobodyHolds) {
    Recycler<std::vector<int>> recycler;
    auto first = recycler.take();
    first->push_back(7);
    const auto second = recycler.take();
    EXPECT_TRUE(second->empty());
    first.reset();
    EXPECT_THAT(*recycler.take(), testing::ElementsAre(7));
}

TEST(Files, AnAtomicWriteGoesThroughALink) {
    const std::filesystem::path folder = testing::TempDir() + "core-files-" + std::to_string(getpid());
    create_directory(folder);
    writeFileAtomically(folder / "real", "old");
    create_symlink(folder / "real", folder / "link");
    writeFileAtomically(folder / "link", "new");
    EXPECT_EQ(readFile(folder / "real", 3), "new");
    EXPECT_THROW(readFile(folder / "real", 2), Error);
    EXPECT_THROW(readFile(folder, 100), Error);
    EXPECT_THROW(writeFileAtomically(folder / "absent" / "file", ""), Error);
    EXPECT_EQ(remove_all(folder), 3U);
}

}  // namespace
}  // namespace blobscope
