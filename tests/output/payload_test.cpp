#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <bit>

#include "fuzz/payload_checks.hpp"
#include "output/number_text.hpp"
#include "output/samples.hpp"

namespace blobscope {
namespace {

RC_GTEST_PROP(NumberStream, KeepsEveryInteger, (std::vector<std::int64_t> numbers)) {
    numbers.insert(numbers.end(), {INT64_MIN, INT64_MAX});
    NumberPacker packer;
    for (const std::int64_t number : numbers) packer.add(number);
    NumberUnpacker unpacker;
    unpacker.open(packer.pack(), 1 << 20);
    for (const std::int64_t number : numbers) RC_ASSERT(unpacker.next() == number);
    unpacker.expectEnd();
}

RC_GTEST_PROP(NumberText, AgreesWithGeneralFormatting, (std::int32_t bits)) {
    // An odd number of 1024ths is never a tie between two thousandths.
    const double number = (bits | 1) / 1024.0;
    std::array<char, longestNumber> text{};
    RC_ASSERT(std::string(text.data(), putDecimal<3>(text.data(), number)) == fmt::format("{:.3f}", number));
}

TEST(NumberText, HandlesTheEdges) {
    const auto spell = [](double number) {
        std::array<char, longestNumber> text{};
        return std::string(text.data(), putDecimal<2>(text.data(), number, "null"));
    };
    EXPECT_EQ(spell(-0.001), "0.00");
    EXPECT_EQ(spell(9.999), "10.00");
    EXPECT_EQ(spell(-1e300), "-1e+300");
    EXPECT_EQ(spell(std::nan("")), "null");
}

TEST(Payload, StoresARaggedSilhouetteInUnderTenKilobytes) {
    FrameResult result{.size = {1920, 1080}, .blobIds = {1}};
    std::mt19937 random(1);
    for (std::uint16_t y = 0; y < 1080; ++y) {
        for (int limb = 0; limb < 5; ++limb) {
            const auto x = static_cast<std::uint16_t>(200 + 300 * limb +
                                                      90 * std::sin(y / (40.0 + 9 * limb)) + random() % 3);
            result.points.push_back({x, y, static_cast<std::uint32_t>(76 + random() % 3), 0});
        }
    }
    EXPECT_LT(PayloadEncoder().points(result).size(), 10'000);
}

TEST(Payload, KeepsAChessboard) {
    FrameResult board{.size = {640, 480}};
    for (std::uint16_t y = 0; y < 480; ++y) {
        for (std::uint16_t x = y % 2; x < 640; x += 2) {
            board.points.push_back({x, y, 1, static_cast<std::uint32_t>(board.blobIds.size())});
            board.blobIds.push_back(static_cast<TrackId>(board.points.size()));
        }
    }
    FrameResult read{.size = board.size};
    PayloadDecoder().points(PayloadEncoder().points(board), read);
    EXPECT_TRUE(read.points == board.points && read.blobIds == board.blobIds);
}

TEST(Payload, RefusesMoreThanThePictureCanHold) {
    NumberPacker packer;
    for (int count = 0; count < 1'000'000; ++count) packer.add(0);
    FrameResult result{.size = {8, 8}};
    EXPECT_THAT([&] { PayloadDecoder().points(packer.pack(), result); },
                failsWith("more than its picture can"));
}

std::vector<std::int64_t> numbersIn(Bytes payload) {
    std::vector<std::int64_t> numbers;
    NumberUnpacker unpacker;
    try {
        unpacker.open(payload, 1 << 20);
        while (true) numbers.push_back(unpacker.next());
    } catch (const StorageError&) {
        return numbers;
    }
}

// The numbers change inside the compression, whose checksum would otherwise stop every one.
Bytes mutantOf(Bytes payload, std::mt19937& random, NumberPacker& packer) {
    std::vector<std::int64_t> numbers = numbersIn(payload);
    const std::array<std::int64_t, 7> odd{-1, 0, 1, 70'000, INT32_MAX, INT64_MIN, INT64_MAX};
    numbers[random() % numbers.size()] = odd[random() % odd.size()];
    if (random() % 4 == 0) numbers.resize(1 + random() % (numbers.size() + 3));
    for (const std::int64_t number : numbers) packer.add(number);
    return packer.pack();
}

constexpr int mutantRounds = 3000;

TEST(Payload, MutantsAreRefusedOrValid) {
    std::mt19937 random(2);
    PayloadEncoder encoder;
    NumberPacker packer;
    int accepted = 0;
    for (int round = 0; round < mutantRounds; ++round) {
        const FrameResult result = randomResult(random, 0);
        const Bytes payload = round % 2 ? encoder.points(result) : encoder.outlines(result);
        if (payload.empty()) continue;
        const Verdict verdict = tryPayload(mutantOf(payload, random, packer), result.size);
        ASSERT_NE(verdict, Verdict::unsound) << "round " << round;
        accepted += verdict == Verdict::sound;
    }
    EXPECT_THAT(accepted, testing::AllOf(testing::Gt(mutantRounds / 20), testing::Lt(mutantRounds / 2)));
}

TEST(DetectionPayload, MutantsAreRefusedOrValid) {
    std::mt19937 random(3);
    DetectionEncoder encoder;
    NumberPacker packer;
    int accepted = 0;
    for (int round = 0; round < mutantRounds; ++round) {
        FrameResult result = randomDetections(random, 0);
        const Bytes mutant = mutantOf(encoder.encode(result), random, packer);
        PayloadDecoder().points(PayloadEncoder().points(result), result);
        const Verdict verdict = tryDetections(mutant, result);
        ASSERT_NE(verdict, Verdict::unsound) << "round " << round;
        accepted += verdict == Verdict::sound;
    }
    EXPECT_THAT(accepted, testing::AllOf(testing::Gt(mutantRounds / 20), testing::Lt(mutantRounds / 2)));
}

TEST(DetectionPayload, LeavesOutTheRunsThatThePointsHold) {
    const std::vector<blobscope::Run> runs{{1, 1, 5, 0}, {9, 1, 5, 1}, {9, 2, 5, 1}};
    FrameResult result{
        .size = {20, 4}, .hasDetections = true, .runs = runs, .blobIds = {0, 1}, .points = runs};
    result.blobs.resize(2);
    result.shadings.resize(2);
    const auto runsStored = [&] { return numbersIn(DetectionEncoder().encode(result)).at(4); };
    EXPECT_EQ(runsStored(), 1);
    result.points.back().length = 1;
    EXPECT_EQ(runsStored(), 3);
}

TEST(DetectionPayload, ReadsShadingsOfAnotherLength) {
    for (const std::int64_t length : {2, 40}) {
        NumberPacker packer;
        for (const std::int64_t number : std::array<std::int64_t, 9>{0, 0, length, 1, 1, 2, 2, 3, 0})
            packer.add(number);
        for (const double moment : {2.0, 2.0, 0.1, 0.0, 0.1}) packer.add(std::bit_cast<std::int64_t>(moment));
        packer.add(0);
        for (int value = 1; value <= length; ++value) packer.add(value);
        FrameResult result{.size = {8, 8}};
        DetectionDecoder().decode(packer.pack(), result);
        EXPECT_EQ(result.shadings.at(0)[1], 2);
        EXPECT_EQ(result.shadings.at(0).back(), length == 2 ? 0 : Shading().size());
    }
}

}  // namespace
}  // namespace blobscope
