#include "network/network_output.hpp"

#include <gmock/gmock.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>

#include <filesystem>
#include <thread>

#include "core/error.hpp"
#include "network/receiver.hpp"
#include "network/results.hpp"
#include "network/target.hpp"
#include "settings/option.hpp"

namespace blobscope {
namespace {

void pushGrid(Sink& sink, const Settings& settings, int count) {
    sink.push({}, std::make_shared<FrameResult>(gridResult(settings, count)), Pace::live);
}

// Whether the last packets empty both of a TUIO client's lists.
bool endsCleared(const std::vector<Packet>& packets) {
    return std::ranges::all_of(std::array{"/tuio/2Dcur", "/tuio/2Dblb"}, [&](const char* profile) {
        const auto alive = numbersAt(packets, profile, "alive");
        return !alive.empty() && alive.back().empty() &&
               numbersAt(packets, profile, "fseq").back().at(0) == -1;
    });
}

TEST(NetworkSink, OpensAndNeedsNothingUnlessAsked) {
    const auto countDescriptors = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    };
    const auto before = countDescriptors();
    const auto sink = openNetworkOutput({});
    pushGrid(*sink, {}, 3);
    EXPECT_EQ(countDescriptors(), before);
    EXPECT_EQ(sink->needs({}), Needs());
    EXPECT_EQ(sink->needs({.network = {.tuio = {"127.0.0.1:3333"}}}), Needs());
    EXPECT_TRUE(sink->needs({.network = {.osc = {"127.0.0.1:3333"}}}).outlines);
}

TEST(NetworkSink, ClearsClientsAtTheStartOnALostSourceAndAtTheEnd) {
    Receiver client;
    const Settings settings{.network = {.tuio = {client.name()}}};
    const auto sink = openNetworkOutput(settings);
    EXPECT_TRUE(endsCleared(client.drain()));
    for (const auto stop : {&Sink::sourceGone, &Sink::close}) {
        pushGrid(*sink, settings, 3);
        EXPECT_EQ(numbersAt(client.drain(), "/tuio/2Dblb", "set").size(), 3);
        (*sink.*stop)();
        EXPECT_TRUE(endsCleared(client.drain()));
    }
}

TEST(NetworkSink, FollowsItsTargetsAsTheyChange) {
    Receiver first;
    Receiver second;
    const auto sink = openNetworkOutput({});
    pushGrid(*sink, {.network = {.tuio = {first.name(), second.name()}}}, 2);
    EXPECT_EQ(first.drain(), second.drain());
    pushGrid(*sink, {.network = {.osc = {second.name()}}}, 2);
    EXPECT_TRUE(endsCleared(first.drain()));
    EXPECT_EQ(numbersAt(second.drain(), "/blobscope/blob").size(), 2);
    EXPECT_EQ(sink->status().name, "OSC " + second.name());
}

TEST(NetworkSink, AReceiverThatNeverReadsHoldsNothingUpAndTheCapIsCounted) {
    const Receiver deaf;
    const Settings settings{.network = {.tuio = {deaf.name()}}};
    const auto sink = openNetworkOutput(settings);
    for (int frame = 0; frame < 50; ++frame) pushGrid(*sink, settings, 300);
    EXPECT_EQ(sink->status().frames, 50);
    EXPECT_EQ(sink->status().leftOut, 100);
    EXPECT_EQ(sink->status().problem, "");
}

void sendUntil(Target& target, const std::function<bool()>& done) {
    while (!done()) {
        target.send({});
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

TEST(Targets, ALookupThatHangsHoldsUpNeitherSendingNorTheEnd) {
    std::promise<UdpAddress> never;
    Target target("stage:3333", {}, {.find = [answer = never.get_future().share()](const HostAndPort&) {
                      return answer.get();
                  }});
    EXPECT_FALSE(target.send(std::vector<Packet>{"frame"}));
    EXPECT_THAT(target.problem(), testing::HasSubstr("looked up"));
}

TEST(Targets, ANameIsRetriedLoggedOnceAndFollowedToANewAddress) {
    const auto log = std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(100);
    spdlog::default_logger()->sinks() = {log};
    Receiver first;
    Receiver second;
    const auto port = std::make_shared<std::atomic<int>>(0);
    const auto lookups = std::make_shared<std::atomic<int>>(0);
    const auto find = [port, lookups](const HostAndPort&) {
        ++*lookups;
        if (*port == 0) throw Error("no such host");
        return Receiver::loopback(*port);
    };
    Target target("stage:3333", {"hello"}, {.find = find, .retryAfter = {}, .refreshAfter = {}});
    const auto settle = [&] { sendUntil(target, [&, enough = *lookups + 3] { return *lookups >= enough; }); };

    settle();
    EXPECT_EQ(target.problem(), "no such host");
    EXPECT_EQ(log->last_raw().size(), 1);
    for (Receiver* receiver : {&first, &second}) {
        *port = receiver->socket.port();
        settle();
        EXPECT_THAT(receiver->drain(), testing::ElementsAre("hello"));
    }
    *port = 0;
    settle();
    EXPECT_TRUE(target.send(std::vector<Packet>{"frame"}));
    EXPECT_THAT(second.drain(), testing::ElementsAre("frame"));
}

TEST(NetworkOptions, RefuseMalformedAddresses) {
    for (const char* text :
         {"3333", "stage", "stage:", ":3333", "stage:0", "stage:65536", "stage:-1", "stage:33x",
          "udp://stage:3333", "::1:3333", "[::1]", "[stage]:1", "my stage:1", "127.0.1:1", "127.0.0.256:1"}) {
        Settings settings;
        EXPECT_THROW(assign(settings, findOption("tuio"), text), UsageError) << text;
    }
}

TEST(NetworkOptions, ReadAddresses) {
    EXPECT_EQ(parseTarget("[::1]:3333").host, "::1");
    EXPECT_EQ(parseTarget("Stage-2.local:65535").port, 65535);
    EXPECT_EQ(parseListenAddress("9000").host, "127.0.0.1");
    Settings settings;
    assign(settings, findOption("osc"), std::vector<std::string>{"stage:1", " stage:1 "});
    EXPECT_EQ(settings.network.osc.size(), 1);
}

}  // namespace
}  // namespace blobscope
