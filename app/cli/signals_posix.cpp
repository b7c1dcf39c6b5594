#include <pthread.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "cli/signals.hpp"
#include "core/units.hpp"

namespace blobscope {
namespace {

std::atomic<bool> stopAsked = false;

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
        stopAsked = true;
        const Clock::time_point patientUntil = Clock::now() + std::chrono::seconds(2);
        while (sigwait(&signals, &received) == 0) {
            if (Clock::now() > patientUntil) std::_Exit(EXIT_FAILURE);
        }
    }).detach();
}

bool interrupted() {
    return stopAsked;
}

}  // namespace blobscope
