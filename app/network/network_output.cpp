#include "network/network_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <list>
#include <mutex>
#include <utility>

#include "network/encoder.hpp"
#include "network/target.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

// Names that this machine knows resolve well within this, so their receivers get the first frame too.
constexpr auto firstLookupWait = std::chrono::milliseconds(200);

// One protocol and its receivers.
struct Channel {
    std::string_view protocol;
    std::vector<std::string> NetworkSettings::*names;
    std::unique_ptr<Encoder> (*makeEncoder)();
    std::unique_ptr<Encoder> encoder = makeEncoder();
    std::list<Target> targets;

    void followSettings(const NetworkSettings& settings) {
        const std::vector<std::string>& wanted = settings.*names;
        targets.remove_if([&](Target& target) {
            if (std::ranges::find(wanted, target.name()) != wanted.end()) return false;
            target.send(encoder->clearing());
            return true;
        });
        if (targets.empty()) encoder->forgetBlobs();
        for (const std::string& name : wanted)
            if (std::ranges::find(targets, name, &Target::name) == targets.end())
                targets.emplace_back(name, makeEncoder()->clearing());
    }

    // Returns the bytes that left.
    std::uint64_t send(std::span<const Packet> packets) {
        std::uint64_t bytes = 0;
        for (const Packet& packet : packets) bytes += packet.size();
        std::uint64_t sent = 0;
        for (Target& target : targets) sent += target.send(packets) ? bytes : 0;
        return sent;
    }
};

class NetworkOutput final : public Sink {
public:
    explicit NetworkOutput(const Settings& initial) {
        followSettings(initial.network);
        const Clock::time_point deadline = Clock::now() + firstLookupWait;
        for (Channel& channel : channels_)
            for (Target& target : channel.targets) target.awaitAddress(deadline);
        status_.problem = firstProblem();
    }

    Needs needs(const Settings& settings) const override {
        const NetworkSettings& network = settings.network;
        return {.outlines = (!network.tuio.empty() && network.tuioCursors == TuioCursors::tips) ||
                            (!network.osc.empty() && network.oscOutlines)};
    }

    void push(const Frame& /*picture*/, const ResultPtr& result, Pace /*pace*/) override {
        if (result->settings->network != settings_) followSettings(result->settings->network);
        if (settings_.tuio.empty() && settings_.osc.empty()) return;

        const Calibration calibration(result->settings->calibration, result->size, result->pixelAspect);
        const ScreenBlobs screen = toScreenBlobs(*result, calibration);
        std::uint64_t bytes = 0;
        for (Channel& channel : channels_)
            if (!channel.targets.empty())
                bytes += channel.send(channel.encoder->encode(*result, screen.blobs, calibration));
        cleared_ = false;

        const std::lock_guard lock(mutex_);
        if (status_.frames++ == 0) firstTime_ = result->time;
        status_.duration = result->time - firstTime_;
        status_.bytes += bytes;
        status_.leftOut = static_cast<std::int64_t>(screen.leftOut);
        status_.problem = firstProblem();
    }

    void sourceGone() override {
        if (std::exchange(cleared_, true)) return;
        for (Channel& channel : channels_) {
            channel.send(channel.encoder->clearing());
            channel.encoder->forgetBlobs();
        }
    }

    void close() override { sourceGone(); }

    SinkStatus status() const override {
        const std::lock_guard lock(mutex_);
        return status_;
    }

private:
    void followSettings(const NetworkSettings& settings) {
        settings_ = settings;
        std::vector<std::string> names;
        for (Channel& channel : channels_) {
            channel.followSettings(settings);
            for (const Target& target : channel.targets)
                names.push_back(fmt::format("{} {}", channel.protocol, target.name()));
        }
        const std::lock_guard lock(mutex_);
        status_.name = fmt::format("{}", fmt::join(names, ", "));
        status_.problem = firstProblem();
    }

    std::string firstProblem() const {
        for (const Channel& channel : channels_)
            for (const Target& target : channel.targets)
                if (!target.problem().empty()) return target.name() + ": " + target.problem();
        return {};
    }

    std::array<Channel, 2> channels_{Channel{"TUIO", &NetworkSettings::tuio, makeTuioEncoder},
                                     Channel{"OSC", &NetworkSettings::osc, makePlainOscEncoder}};
    NetworkSettings settings_;
    bool cleared_ = true;
    Time firstTime_{};
    mutable std::mutex mutex_;
    SinkStatus status_;
};

}  // namespace

std::unique_ptr<Sink> openNetworkOutput(const Settings& initial) {
    return std::make_unique<NetworkOutput>(initial);
}

}  // namespace blobscope
