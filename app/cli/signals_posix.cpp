#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "cli/exit_status.hpp"
#include "cli/signals.hpp"

namespace blobscope {
namespace {

std::atomic<int> firstSignal = 0;

}  // namespace

// The signals are blocked and waited for, because OpenCL compilers install handlers of their own.
void watchSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup ignores it
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);

    std::thread([signals] {
        int received = 0;
        sigwait(&signals, &received);
        firstSignal = received;
        // Tools such as `timeout` send each signal twice, which is not yet impatience.
        std::this_thread::sleep_for(std::chrono::seconds(2));
        for (const timespec noWait{}; sigtimedwait(&signals, nullptr, &noWait) > 0;) continue;
        std::fputs("blobscope: still finishing the outputs; Ctrl-C again quits at once\n", stderr);
        sigwait(&signals, &received);
        std::_Exit(exitStoppedBy(received));
    }).detach();
}

int stopSignal() {
    return firstSignal;
}

}  // namespace blobscope
