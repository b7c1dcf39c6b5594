// From a frame's result to its last packet, sent to a loopback socket.
#include <benchmark/benchmark.h>

#include "network/network_output.hpp"
#include "network/results.hpp"
#include "network/udp.hpp"

namespace blobscope {
namespace {

void sendFrame(benchmark::State& state, std::vector<std::string> NetworkSettings::*targets) {
    const UdpAddress loopback = lookUpAddress({"127.0.0.1", 0});
    UdpSocket receiver(loopback);
    receiver.listenOn(loopback);
    Settings settings;
    settings.network.*targets = {"127.0.0.1:" + std::to_string(receiver.port())};
    const auto sink = openNetworkOutput(settings);
    const ResultPtr result =
        std::make_shared<FrameResult>(gridResult(settings, static_cast<int>(state.range(0))));
    for ([[maybe_unused]] auto frame : state) sink->push({}, result, Pace::live);
    state.counters["bytes"] = {static_cast<double>(sink->status().bytes), benchmark::Counter::kAvgIterations};
}

BENCHMARK_CAPTURE(sendFrame, tuio, &NetworkSettings::tuio)
    ->Arg(1)
    ->Arg(16)
    ->Arg(200)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(sendFrame, osc, &NetworkSettings::osc)
    ->Arg(1)
    ->Arg(16)
    ->Arg(200)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace blobscope

BENCHMARK_MAIN();
