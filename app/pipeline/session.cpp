#include "pipeline/session.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "compute/device.hpp"
#include "network/network_output.hpp"
#include "pipeline/playback.hpp"
#include "pipeline/remote_actions.hpp"

namespace blobscope {

// The analysis thread. Other threads reach its state only through commands.
class Session::Runner {
public:
    Runner(Session& owner, std::shared_ptr<Device> device, const Settings& settings, SessionOptions options)
        : state{.options = std::move(options),
                .settings = std::make_shared<const Settings>(settings),
                .device = std::move(device),
                .wake = [this] { wake(); }},
          owner_(owner),
          newestSettings_(state.settings) {}

    void start() {
        state.board.edit([&](SessionStatus& status) { status.loop = state.options.loop; });
        thread_ = std::thread([this] { run(); });
    }

    void stop() {
        if (!thread_.joinable()) return;
        post([this] { stopped_ = true; });
        thread_.join();
    }

    void post(std::function<void()> command) {
        const std::lock_guard lock(mutex_);
        commands_.push_back(std::move(command));
        woken_.notify_one();
    }

    // A command that is dropped while there is no source.
    template <typename Command>
    void postToPlayback(Command command) {
        post([this, command] {
            if (playback) std::invoke(command, *playback);
        });
    }

    std::shared_ptr<const Settings> settings() const {
        const std::lock_guard lock(mutex_);
        return newestSettings_;
    }

    void editSettings(const std::function<void(Settings&)>& edit) {
        const std::lock_guard lock(mutex_);
        Settings edited = *newestSettings_;
        edit(edited);
        if (edited == *newestSettings_) return;
        newestSettings_ = std::make_shared<const Settings>(std::move(edited));
        rung_ = true;
        woken_.notify_one();
    }

    std::int64_t malformedPackets() const {
        const std::lock_guard lock(mutex_);
        return earlierMalformed_ + (remote_ ? remote_->malformedPackets() : 0);
    }

    void open(const std::string& address) {
        if (std::exchange(hadSource_, true)) {
            playback.reset();
            state.outputs.sourceGone();
            state.outputs.closeFiles();
            state.failed = false;
        }
        playback = std::make_unique<Playback>(state, address);
    }

    SessionState state;
    std::unique_ptr<Playback> playback;

private:
    void wake() {
        const std::lock_guard lock(mutex_);
        rung_ = true;
        woken_.notify_one();
    }

    void run() {
        if (state.options.network) {
            const auto connect = [this] {
                state.outputs.add(Outputs::Role::network, openNetworkOutput(*state.settings));
                listen();
            };
            attempt(connect, true);
        }
        state.service.ready();
        for (Clock::time_point due; !stopped_;) {
            for (const std::function<void()>& command : waitForWork(due)) attempt(command);
            attempt([this] { adoptSettings(); });
            due = Clock::time_point::max();
            if (playback && !stopped_) attempt([&] { due = playback->advance(); }, true);
        }
        if (playback) attempt([this] { playback->releaseHeldFrames(); }, true);
        state.service.stopping();
        replaceRemote(nullptr);
        state.outputs.close(Outputs::Role::network);
        state.outputs.closeFiles();
        playback.reset();
        state.disk.finish();
    }

    std::vector<std::function<void()>> waitForWork(Clock::time_point due) {
        constexpr auto watchdogPeriod = std::chrono::milliseconds(500);
        std::unique_lock lock(mutex_);
        if (const Clock::time_point now = Clock::now(); due > now) {
            woken_.wait_until(lock, std::min(due, now + watchdogPeriod),
                              [&] { return rung_ || !commands_.empty(); });
        }
        rung_ = false;
        return std::exchange(commands_, {});
    }

    // A failed command is only reported, while failed `essential` work ends the source. A lost device ends
    // the session, so that a supervisor can start it anew.
    void attempt(const std::function<void()>& work, bool essential = false) {
        try {
            work();
        } catch (const cl::Error& error) {
            state.board.edit([](SessionStatus& status) { status.deviceLost = true; });
            giveUp(describe(error), true);
        } catch (const std::exception& error) {
            if (essential) return giveUp(error.what(), !state.options.interactive);
            state.notices.post(Notice::Level::error, error.what());
        }
    }

    void giveUp(const std::string& reason, bool endsSession) {
        state.failed = true;
        state.notices.post(Notice::Level::error, reason);
        if (const std::unique_ptr<Playback> failed = std::move(playback))
            attempt([&] { failed->releaseHeldFrames(); });
        state.outputs.sourceGone();
        stopped_ |= endsSession;
        state.board.edit([&](SessionStatus& status) {
            status.state = SourceState::failed;
            status.detail = reason;
            status.finished |= endsSession;
        });
    }

    void adoptSettings() {
        const std::shared_ptr<const Settings> before = std::exchange(state.settings, settings());
        if (before == state.settings) return;
        if (playback) attempt([&] { playback->settingsChanged(*before); });
        if (state.options.network && before->network.control != state.settings->network.control)
            moveListener();
    }

    // If the new address is refused, the former one comes back, so that remote control is not lost.
    void moveListener() {
        const std::string former = std::exchange(listeningOn_, {});
        try {
            listen();
        } catch (const Error&) {
            editSettings([&](Settings& settings) { settings.network.control = former; });
            throw;
        }
    }

    void listen() {
        replaceRemote(nullptr);
        const std::string& address = state.settings->network.control;
        if (!address.empty())
            replaceRemote(std::make_unique<RemoteControl>(address, remoteActionsFor(owner_)));
        listeningOn_ = address;
    }

    // The old listener ends outside the lock, since its thread may be waiting for that.
    void replaceRemote(std::unique_ptr<RemoteControl> remote) {
        const std::lock_guard lock(mutex_);
        if (remote_) earlierMalformed_ += remote_->malformedPackets();
        remote_.swap(remote);
    }

    Session& owner_;
    bool stopped_ = false;
    std::string listeningOn_;
    bool hadSource_ = false;

    mutable std::mutex mutex_;
    std::condition_variable woken_;
    bool rung_ = false;
    std::vector<std::function<void()>> commands_;
    std::shared_ptr<const Settings> newestSettings_;
    std::unique_ptr<RemoteControl> remote_;
    std::int64_t earlierMalformed_ = 0;

    std::thread thread_;
};

Session::Session(std::shared_ptr<Device> device, const Settings& settings, SessionOptions options)
    : runner_(std::make_unique<Runner>(*this, std::move(device), settings, std::move(options))) {
    runner_->start();
}

Session::~Session() {
    runner_->stop();
}

void Session::open(const std::string& address) {
    runner_->post([this, address] { runner_->open(address); });
}

void Session::setDevice(std::shared_ptr<Device> device) {
    runner_->post([this, device = std::move(device)] {
        runner_->state.device = device;
        if (runner_->playback) runner_->playback->needsChanged();
    });
}

std::shared_ptr<const Settings> Session::settings() const {
    return runner_->settings();
}

void Session::editSettings(const std::function<void(Settings&)>& edit) {
    runner_->editSettings(edit);
}

void Session::setPaused(bool paused) {
    runner_->postToPlayback([paused](Playback& playback) { playback.setPaused(paused); });
}

void Session::step(int frames) {
    runner_->postToPlayback([frames](Playback& playback) { playback.step(frames); });
}

void Session::seek(std::int64_t sourceFrame) {
    runner_->postToPlayback([sourceFrame](Playback& playback) { playback.seek(sourceFrame); });
}

void Session::setSpeed(double factor) {
    runner_->state.board.edit([&](SessionStatus& status) { status.speed = factor; });
    runner_->post([this, factor] { runner_->state.speed = factor; });
    runner_->postToPlayback(&Playback::speedChanged);
}

void Session::setLoop(bool loop) {
    runner_->state.board.edit([&](SessionStatus& status) { status.loop = loop; });
    runner_->post([this, loop] { runner_->state.options.loop = loop; });
    runner_->postToPlayback(&Playback::loopChanged);
}

void Session::startRecording() {
    runner_->postToPlayback(&Playback::startRecording);
}

void Session::stopRecording() {
    runner_->post([this] { runner_->state.outputs.close(Outputs::Role::recording); });
    runner_->postToPlayback(&Playback::needsChanged);
}

void Session::captureBackground() {
    runner_->postToPlayback([](Playback& playback) { playback.analysis().captureBackground(); });
}

void Session::relearnBackground() {
    runner_->postToPlayback([](Playback& playback) { playback.analysis().relearnBackground(); });
}

void Session::saveBackground(const std::filesystem::path& png) {
    runner_->postToPlayback([png](Playback& playback) { playback.analysis().saveBackground(png); });
}

void Session::setViewNeeds(const ViewNeeds& needs) {
    runner_->post([this, needs] {
        const bool changed = std::exchange(runner_->state.viewNeeds, needs) != needs;
        if (changed && runner_->playback) runner_->playback->needsChanged();
    });
}

std::optional<View> Session::takeView() {
    return runner_->state.board.takeView();
}

SessionStatus Session::status() const {
    SessionStatus status = runner_->state.board.status();
    runner_->state.outputs.describe(status);
    status.malformedPackets = runner_->malformedPackets();
    return status;
}

std::vector<Notice> Session::takeNotices() {
    return runner_->state.notices.take();
}

std::vector<TimelineMark> Session::takeMarks() {
    return runner_->state.board.takeMarks();
}

bool Session::waitUntilFinished(Time timeout) const {
    return runner_->state.board.waitUntilFinished(timeout);
}

bool Session::finish() {
    runner_->stop();
    return !runner_->state.failed && !runner_->state.outputs.anyFailed();
}

}  // namespace blobscope
