#include <gmock/gmock.h>

#include <map>

#include "network/encoder.hpp"
#include "network/receiver.hpp"
#include "network/results.hpp"

namespace blobscope {
namespace {

using Rows = std::vector<std::vector<double>>;
constexpr double pi = std::numbers::pi;

std::vector<Packet> encodeWith(Encoder& encoder, const FrameResult& result) {
    const Calibration calibration(result.settings->calibration, result.size);
    return encoder.encode(result, toScreenBlobs(result, calibration).blobs, calibration);
}

auto isRow(const std::vector<double>& expected) {
    return testing::Pointwise(testing::DoubleNear(1e-4), expected);
}

class Tuio : public testing::Test {
protected:
    Rows sets(const FrameResult& result, const char* profile = "/tuio/2Dblb") {
        return numbersAt(encodeWith(*encoder_, result), profile, "set");
    }

    Settings settings_;
    std::unique_ptr<Encoder> encoder_ = makeTuioEncoder();
};

TEST_F(Tuio, GivesValuesInTheProtocolsUnits) {
    const auto packets = encodeWith(*encoder_, gridResult(settings_, 1));
    EXPECT_THAT(numbersAt(packets, "/tuio/2Dcur", "set").at(0), isRow({1, 0.1, 0.2, 0.1, 0.05, 0}));
    EXPECT_THAT(numbersAt(packets, "/tuio/2Dblb", "set").at(0),
                isRow({1, 0.1, 0.2, 0, 0.04, 0.02, 0.0006, 0.1, 0.05, 0, 0, 0}));
    EXPECT_THAT(packets.at(0), testing::HasSubstr(std::string(",sifffff\0", 9)));
    EXPECT_THAT(packets.at(1), testing::HasSubstr(std::string(",sifffffffffff\0", 15)));
}

TEST_F(Tuio, RatesAreAsExactOnDayNinety) {
    constexpr std::int64_t start = 90 * 864000;
    sets(gridResult(settings_, 1, start));
    FrameResult next = gridResult(settings_, 1, start + 1);
    next.tracks[0].velocity = {300, 200};
    next.tracks[0].heading = next.tracks[0].ellipse.angle = -pi / 10;
    EXPECT_THAT(sets(next).at(0), isRow({1, 0.1, 0.2, 1.9 * pi, 0.04, 0.02, 0.0006, 0.3, 0.4, -0.5,
                                         (0.5 - std::hypot(0.1, 0.05)) * 10, -5}));
}

TEST_F(Tuio, AMirrorTurnsPlaceVelocityAndAngle) {
    settings_.calibration.mirror = true;
    FrameResult result = gridResult(settings_, 1);
    result.tracks[0].heading = result.tracks[0].ellipse.angle = pi / 4;
    EXPECT_THAT(sets(result).at(0), isRow({1, 0.9, 0.2, 0.75 * pi, 0.04, 0.02, 0.0006, -0.1, 0.05, 0, 0, 0}));
}

TEST_F(Tuio, SendsWhatReachesOntoTheScreenAndKeepsItInRange) {
    settings_.calibration.corners = {{0.15, 0}, {0.2, 0}, {0.2, 1}, {0.15, 1}};
    const Rows cursors = sets(gridResult(settings_, 5), "/tuio/2Dcur");
    ASSERT_EQ(cursors.size(), 2);
    EXPECT_THAT(cursors[0], isRow({2, 0, 0.2, 2, 0.05, 0}));
    EXPECT_THAT(cursors[1], isRow({3, 0.68, 0.2, 2, 0.05, 0}));
}

TEST_F(Tuio, EveryPacketOfASplitFrameStandsAlone) {
    for (const int count : {0, 1, 15, 16, 199, 200, 300}) {
        encoder_ = makeTuioEncoder();
        const auto packets = encodeWith(*encoder_, gridResult(settings_, count));
        const int sent = std::min(count, 200);
        for (const Packet& packet : packets) {
            const auto messages = messagesOf({packet});
            const std::string& profile = messages.at(0).address;
            EXPECT_EQ(messages.front(), (OscMessage{profile, {"source", "blobscope"}}));
            EXPECT_EQ(numbersAt({packet}, profile, "alive").at(0).size(), sent);
            EXPECT_EQ(messages.back(), (OscMessage{profile, {"fseq", 1.0}}));
        }
        for (const char* profile : {"/tuio/2Dcur", "/tuio/2Dblb"}) {
            const Rows rows = numbersAt(packets, profile, "set");
            ASSERT_EQ(rows.size(), sent);
            for (int i = 0; i < sent; ++i) EXPECT_EQ(rows[i][0], i + 1);
        }
    }
}

TEST_F(Tuio, ANewcomersPlaceComesWithTheFirstListThatHoldsIt) {
    sets(gridResult(settings_, 99));
    EXPECT_EQ(sets(gridResult(settings_, 100, 1), "/tuio/2Dcur").at(0).at(0), 100);
}

TEST_F(Tuio, TipsKeepTheirIdsAsOthersComeAndGo) {
    settings_.network.tuioCursors = TuioCursors::tips;
    auto idsOf = [&, frame = 0](std::vector<Vec2> tips) mutable {
        FrameResult result = gridResult(settings_, 1, frame++);
        result.outlines[0].tips = std::move(tips);
        std::vector<double> ids;
        for (const auto& row : sets(result, "/tuio/2Dcur")) ids.push_back(row[0]);
        return ids;
    };
    EXPECT_THAT(idsOf({{80, 100}, {120, 100}}), testing::ElementsAre(1, 2));
    EXPECT_THAT(idsOf({{100, 90}, {122, 101}, {82, 99}}), testing::ElementsAre(3, 2, 1));
    EXPECT_THAT(idsOf({{124, 102}}), testing::ElementsAre(2));
    EXPECT_THAT(idsOf({{82, 99}}), testing::ElementsAre(4));
}

TEST(OscNumbers, GoOnFromOneAfterTheLargest) {
    EXPECT_EQ(wrapToInt32(INT32_MAX), INT32_MAX);
    EXPECT_EQ(wrapToInt32(std::int64_t{INT32_MAX} + 1), 1);
}

class PlainOsc : public testing::Test {
protected:
    std::vector<Packet> encode(const FrameResult& result) { return encodeWith(*encoder_, result); }

    Settings settings_;
    std::unique_ptr<Encoder> encoder_ = makePlainOscEncoder();
};

TEST_F(PlainOsc, DescribesAFrame) {
    settings_.calibration.scaleLine = {{0, 0}, {1, 0}};
    settings_.calibration.scaleLength = 10;
    const auto packets = encode(gridResult(settings_, 1, 77760003));
    EXPECT_EQ(numbersAt(packets, "/blobscope/frame"), (Rows{{77760003, 7776000, 0.3}}));
    EXPECT_EQ(numbersAt(packets, "/blobscope/count"), Rows{{1}});
    EXPECT_THAT(numbersAt(packets, "/blobscope/blob").at(0),
                isRow({1, 0.1, 0.2, 0.08, 0.19, 0.04, 0.02, 0.0006, 0.1, 0.05, 0, 0}));
    EXPECT_THAT(numbersAt(packets, "/blobscope/world").at(0), isRow({1, 1, 1, 1, 0.25}));
    EXPECT_EQ(messagesOf(packets).back().address, "/blobscope/end");
}

TEST_F(PlainOsc, TellsOfEachArrivalAndDepartureOnce) {
    settings_.calibration.zones = {{"door", {{0, 0}, {0.12, 0}, {0.12, 1}, {0, 1}}}};
    auto packets = encode(gridResult(settings_, 2));
    EXPECT_EQ(numbersAt(packets, "/blobscope/enter"), (Rows{{1}, {2}}));
    EXPECT_EQ(numbersAt(packets, "/blobscope/zone/enter", "door"), Rows{{1}});
    packets = encode(gridResult(settings_, 1));
    EXPECT_EQ(numbersAt(packets, "/blobscope/enter"), Rows{});
    EXPECT_EQ(numbersAt(packets, "/blobscope/leave"), Rows{{2}});
    EXPECT_EQ(numbersAt(packets, "/blobscope/zone", "door"), (Rows{{1, 1}}));
    packets = encoder_->clearing();
    EXPECT_EQ(numbersAt(packets, "/blobscope/leave"), Rows{{1}});
    EXPECT_EQ(numbersAt(packets, "/blobscope/zone", "door"), (Rows{{0, 1}}));
    encoder_->forgetBlobs();
    EXPECT_EQ(numbersAt(encode(gridResult(settings_, 1)), "/blobscope/enter"), Rows{{1}});
}

TEST_F(PlainOsc, ALongOutlineArrivesWholeInPieces) {
    settings_.calibration.flip = true;
    FrameResult result = gridResult(settings_, 1);
    const Polygon outer = result.outlines[0].outer = circlePolygon({500, 250}, 200, 1000);
    result.outlines[0].holes = {circlePolygon({500, 250}, 9, 5)};
    const auto packets = encode(result);
    std::vector<double> joined;
    for (const auto& piece : numbersAt(packets, "/blobscope/outline")) {
        EXPECT_EQ(piece[2] * 2, joined.size());
        EXPECT_EQ(piece[3], 1000);
        joined.insert(joined.end(), piece.begin() + 4, piece.end());
    }
    std::vector<double> expected;
    for (const Vec2 corner : outer)
        expected.insert(expected.end(), {(corner.x + 0.5) / 1000, 1 - (corner.y + 0.5) / 500});
    EXPECT_THAT(joined, isRow(expected));
    EXPECT_EQ(numbersAt(packets, "/blobscope/hole").at(0).size(), 4 + 2 * 5);
}

TEST_F(PlainOsc, ARaggedGiantIsThinnedAndCostsOthersNothing) {
    FrameResult result = gridResult(settings_, 200);
    result.outlines[0].outer = circlePolygon({500, 250}, 200, 100000);
    result.outlines[0].holes.assign(5000, circlePolygon({500, 250}, 2, 4));
    const auto packets = encode(result);
    std::map<double, double> corners;
    for (const auto& piece : numbersAt(packets, "/blobscope/outline")) corners[piece[0]] = piece[3];
    EXPECT_THAT(corners[1], testing::AllOf(testing::Gt(2000), testing::Le(6000 - 199 * 12)));
    EXPECT_EQ(corners[200], 12);
    EXPECT_LT(packets.size(), 70);
}

}  // namespace
}  // namespace blobscope
