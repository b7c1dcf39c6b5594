#include "ui/window.hpp"

#include <spdlog/spdlog.h>

#include "compute/device.hpp"
#include "core/files.hpp"
#include "media/picture_file.hpp"
#include "ui/commands.hpp"
#include "ui/desktop.hpp"
#include "ui/output_window.hpp"
#include "ui/screen.hpp"
#include "ui/start_state.hpp"
#include "ui/state_keeper.hpp"
#include "ui/widgets.hpp"

namespace blobscope {
namespace ui {
namespace {

// Dear ImGui needs this many frames after an event to size and place what it opened.
constexpr int settlingFrames = 3;

SessionOptions forWindow(SessionOptions options) {
    options.interactive = true;
    options.realtime = true;
    options.onChange = requestRedraw;
    return options;
}

// The main loop. It draws a frame only when something has changed.
class MainWindow {
public:
    MainWindow(const WindowRequest& request, const SavedState& start)
        : request_(request), desktop_(start.layout.window), work_(start, forWindow(request.session)) {}

    WindowOutcome run(StateKeeper& keeper) {
        // The first frame says what the window is waiting for.
        work_.wantedDevice = work_.state.device;
        work_.open(startSource(request_, work_.state));
        do drawFrame();
        while (layoutIsSettling());
        present();
        openDevice(true);
        while (!isOver()) {
            if (waitForChange()) {
                drawFrame();
                present();
            }
            if (work_.wantedDevice) openDevice(false);
            if (keeper.isDue()) keepState(keeper);
        }
        if (!request_.screenshot.empty()) saveScreenshot();
        keepState(keeper);
        const bool succeeded = work_.session.finish() && (work_.deviceProblem.empty() || work_.status.replay);
        const std::shared_ptr<Device>& device = work_.display.device;
        return {work_.session.status(), device ? device->info().name : "", work_.display.shared, succeeded};
    }

private:
    bool isOver() const {
        const SessionStatus& status = work_.status;
        const bool lacksDevice =
            !work_.deviceProblem.empty() && status.state == SourceState::preparing && !status.replay;
        const bool sourceOver =
            status.state == SourceState::ended || status.state == SourceState::failed || lacksDevice;
        return work_.quitting || desktop_.closing() || (request_.interrupted && request_.interrupted()) ||
               status.finished || (request_.session.frameLimit && sourceOver);
    }

    void keepState(StateKeeper& keeper) {
        work_.state.layout.window = desktop_.size();
        keeper.keep(stateToStore(request_, keeper.stored(), work_.stateToSave()));
    }

    void openDevice(bool atStart) {
        const std::string wish = std::exchange(work_.wantedDevice, std::nullopt).value_or("");
        try {
            work_.display = openDisplayDevice(wish, request_.sharing);
        } catch (const std::exception& error) {
            if (atStart && (request_.device || request_.sharing == Sharing::on)) throw;
            return deviceFailed(wish, error.what());
        }
        work_.deviceProblem.clear();
        work_.state.device = wish;
        screen_.setDevice(work_.display);
        sendNeeds();
        work_.session.setDevice(work_.display.device);
    }

    void deviceFailed(const std::string& wish, const std::string& cause) {
        requestRedraw();
        if (work_.display.device) return work_.messages.add({Notice::Level::error, cause});
        if (!wish.empty()) {
            // The device of the last run has gone, so take any.
            work_.wantedDevice = "";
            return openDevice(false);
        }
        spdlog::error("{}", cause);
        work_.deviceProblem = cause;
    }

    void sendNeeds() {
        const ViewNeeds needs = Screen::needs(work_);
        if (std::exchange(sentNeeds_, needs) != needs) work_.session.setViewNeeds(needs);
    }

    // Returns whether to draw. Even an idle window wakes now and then, to see whether it was interrupted.
    bool waitForChange() {
        constexpr double idleWait = 0.25;
        const bool hurried = unsettled_ > 0 || gui_.hasWaitingInput();
        const double untilDue = toSeconds(redrawAt_.value_or(Clock::time_point::max()) - Clock::now());
        const bool requested = desktop_.waitForEvents(hurried ? 0 : std::min(untilDue, idleWait));
        if (gui_.hasWaitingInput()) unsettled_ = settlingFrames;
        if (const std::optional<std::string> path = desktop_.takeDroppedPath()) openDropped(work_, *path);
        return requested || unsettled_ > 0 || (redrawAt_ && Clock::now() >= *redrawAt_);
    }

    void planNextFrame() {
        unsettled_ = std::max(unsettled_ - 1, layoutIsSettling() ? 1 : 0);
        std::optional<double> seconds = tooltipDueIn();
        if (!seconds && screen_.busy()) seconds = 0.1;
        if (!seconds && (work_.messages.willChange() || work_.status.recording)) seconds = 1;
        redrawAt_ = seconds ? std::optional(Clock::now() + fromSeconds(*seconds)) : std::nullopt;
    }

    void drawFrame() {
        if (work_.refresh()) screen_.take(work_);
        gui_.beginFrame(desktop_.scale() * static_cast<float>(work_.state.layout.zoom), desktop_.density());
        screen_.draw(work_, framebufferSize(desktop_.window()), desktop_.density());
        work_.sendSettings(!ImGui::IsAnyMouseDown());
        sendNeeds();
        planNextFrame();
        gui_.endFrame();
    }

    void present() {
        const std::string source = sourceTitle(work_.status);
        desktop_.setTitle(source.empty() ? "blobscope" : source + " - blobscope");
        desktop_.present();
        presentOutputView();
        publishLandmarks(unsettled_ == 0 && !gui_.hasWaitingInput());
    }

    // It opens when its monitor is there, and so also comes back with a projector that was off.
    void presentOutputView() {
        std::optional<std::string>& wish = work_.state.outputMonitor;
        if (output_ && output_->dismissed()) wish.reset();
        const bool wasOpen = output_ != nullptr;
        if (wish) {
            const std::vector<std::string> monitors = monitorNames();
            const std::size_t monitor = chooseMonitor(monitors, *wish);
            if (output_ && !output_->isOn(monitor)) output_.reset();
            const bool absent = monitor >= monitors.size();
            if (!std::exchange(monitorAbsent_, absent) && absent) {
                work_.messages.add(
                    {Notice::Level::warning, "The output view waits for monitor " + *wish +
                                                 ". Switch it on, or choose another under Output."});
            }
            if (!output_ && !absent &&
                !work_.messages.attempt([&] { output_ = std::make_unique<OutputWindow>(monitor); })) {
                wish.reset();
            }
        } else {
            output_.reset();
        }
        // Two windows that each wait for their screen would halve the rate.
        if (wasOpen != (output_ != nullptr)) {
            desktop_.setVerticalSync(!output_);
            requestRedraw();
        }
        const bool sourceLost = work_.status.state == SourceState::waiting;
        if (output_) output_->draw(sourceLost ? nullptr : work_.view.result, work_.settings());
    }

    void saveScreenshot() {
        for (int frame = 0; frame < settlingFrames; ++frame) drawFrame();
        const Size size = framebufferSize(desktop_.window());
        writePng(request_.screenshot, size, readPixels(size));
    }

    const WindowRequest& request_;
    Desktop desktop_;
    Gui gui_{desktop_.window()};
    Workspace work_;
    Screen screen_;
    std::unique_ptr<OutputWindow> output_;
    bool monitorAbsent_ = false;
    std::optional<ViewNeeds> sentNeeds_;
    int unsettled_ = settlingFrames;
    std::optional<Clock::time_point> redrawAt_;
};

}  // namespace
}  // namespace ui

WindowOutcome runWindow(const WindowRequest& request) {
    // A run of so many frames is a batch job, and leaves no trace.
    ui::StateKeeper keeper(stateFolder() / "window.json", !request.session.frameLimit);
    return ui::MainWindow(request, ui::startState(request, keeper.stored())).run(keeper);
}

}  // namespace blobscope
