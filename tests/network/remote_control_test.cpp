#include <gmock/gmock.h>

#include <random>

#include "core/error.hpp"
#include "network/fake_pipeline.hpp"
#include "network/receiver.hpp"
#include "network/remote_commands.hpp"

namespace blobscope {
namespace {

Packet bundleOf(const std::vector<Packet>& elements) {
    std::vector<Packet> packets;
    packBundles(elements, packets);
    return packets.at(0);
}

class Remote : public testing::Test {
protected:
    std::optional<std::vector<Packet>> answer(const Packet& packet) {
        return answerPacket(packet, pipeline_.actions());
    }

    template <typename... Arguments>
    OscMessage ask(const std::string& command, const Arguments&... arguments) {
        const auto replies = answer(oscMessage("/blobscope/" + command, arguments...));
        return messagesOf(replies.value_or(std::vector<Packet>())).at(0);
    }

    static constexpr const char* refusal = "/blobscope/reply/error";
    FakePipeline pipeline_;
};

TEST_F(Remote, SetsValuesAsControllersSendThem) {
    EXPECT_EQ(ask("set/distortion", 0.1), (OscMessage{"/blobscope/reply/value/distortion", {0.1}}));
    ask("set/mirror", 1.0);
    ask("set/min-area", 12.7);
    ask("set/tuio-cursors", "Tips");
    ask("set/osc", "stage:1", "stage:2");
    ask("set/tip-length", "auto");
    EXPECT_EQ(pipeline_.settings.calibration.distortion, 0.1);
    EXPECT_TRUE(pipeline_.settings.calibration.mirror);
    EXPECT_EQ(ask("get/min-area").arguments.at(0), OscMessage::Argument(13.0));
    EXPECT_EQ(pipeline_.settings.network.tuioCursors, TuioCursors::tips);
    EXPECT_EQ(pipeline_.settings.network.osc.size(), 2);
    ask("set/osc");
    EXPECT_TRUE(pipeline_.settings.network.osc.empty());
}

TEST_F(Remote, ReachesEveryOptionButThoseThatNameFiles) {
    for (const Option& option : options()) {
        const std::string key(option.key);
        const OscMessage reply = option.field.kind == Kind::list
                                     ? ask("set/" + key)
                                     : ask("set/" + key, toText(option.field.get(pipeline_.settings)));
        EXPECT_EQ(reply.address, option.namesFile ? refusal : "/blobscope/reply/value/" + key);
        EXPECT_EQ(ask("get/" + key).address, reply.address);
    }
}

TEST_F(Remote, RunsCommands) {
    ask("preset", "Shadow");
    ask("relearn");
    answer(oscMessage("/blobscope/relearn", 0.0));
    ask("record", 1);
    EXPECT_EQ(ask("record", 0), (OscMessage{"/blobscope/reply/done", {"record"}}));
    EXPECT_THAT(pipeline_.calls, testing::ElementsAre("preset shadow", "relearn", "record", "stop"));
    EXPECT_EQ(ask("status"), (OscMessage{"/blobscope/reply/status/fps", {29.5}}));
}

TEST_F(Remote, RefusesFileNamesAndWrongValues) {
    for (const OscMessage& reply :
         {ask("preset", "site.toml"), ask("record", "take.blobs"), ask("record"), ask("set/distortion", 5),
          ask("set/distortion", NAN), ask("set/distortion"), ask("set/nothing", 1), ask("dance")})
        EXPECT_EQ(reply.address, refusal);
    EXPECT_TRUE(pipeline_.calls.empty());
    EXPECT_EQ(pipeline_.settings, Settings());
}

TEST_F(Remote, NeverAnswersAnAnswer) {
    EXPECT_EQ(answer(oscMessage(refusal, "what?")), std::vector<Packet>());
}

TEST_F(Remote, AValueTooLongForAPacketIsNotSent) {
    pipeline_.settings.calibration.zones = {{"long", Polygon(500, {0.25, 0.25})}};
    EXPECT_EQ(ask("get/zone").address, refusal);
}

TEST_F(Remote, ABundleIsCarriedOutWholeOrNotAtAll) {
    const Packet relearn = oscMessage("/blobscope/relearn");
    Packet deep = relearn;
    for (int depth = 0; depth < 20; ++depth) deep = bundleOf({deep});
    for (const Packet& broken : {Packet("junk"), Packet(), relearn.substr(0, 20), deep})
        EXPECT_FALSE(answer(bundleOf({relearn, broken})));
    EXPECT_TRUE(pipeline_.calls.empty());
    answer(bundleOf({relearn, bundleOf({relearn})}));
    EXPECT_EQ(pipeline_.calls.size(), 2);
}

TEST_F(Remote, MutatedPacketsGetWellFormedAnswersOrNone) {
    const std::vector<Packet> seeds{
        oscMessage("/blobscope/set/distortion", 0.25),
        oscMessage("/blobscope/set/zone", "a: 0,0 1,0 1,1", "b: 0,0 1,1 0,1"),
        bundleOf({oscMessage("/blobscope/record", 1), oscMessage("/blobscope/status")})};
    std::mt19937 random(1);
    constexpr int rounds = 20000;
    int malformed = 0;
    for (int round = 0; round < rounds; ++round) {
        Packet packet = seeds[round % seeds.size()];
        for (auto edits = random() % 3 + 1; edits > 0; --edits)
            packet[random() % packet.size()] = static_cast<char>(random());
        if (random() % 4 == 0) packet.resize(random() % (packet.size() + 8));
        if (const auto replies = answer(packet))
            messagesOf(*replies);
        else
            ++malformed;
    }
    EXPECT_THAT(malformed, testing::AllOf(testing::Gt(rounds / 10), testing::Lt(rounds * 9 / 10)));
}

TEST_F(Remote, ListensCountsMalformedPacketsAndAnswersTheSender) {
    const int port = Receiver().socket.port();
    const RemoteControl control(std::to_string(port), pipeline_.actions());
    Receiver client;
    client.socket.send(std::vector<Packet>{"junk", "", oscMessage("/blobscope/status")},
                       Receiver::loopback(port));
    const Packet reply = client.socket.receive().value_or(Datagram()).bytes;
    EXPECT_EQ(numbersAt({reply}, "/blobscope/reply/status/fps").at(0).at(0), 29.5);
    EXPECT_EQ(control.malformedPackets(), 2);
}

TEST_F(Remote, ATakenPortIsAnError) {
    const Receiver owner;
    EXPECT_THROW(RemoteControl(owner.name(), pipeline_.actions()), Error);
}

}  // namespace
}  // namespace blobscope
