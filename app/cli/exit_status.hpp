#pragma once

namespace blobscope {

// Of several sources, the highest counts.
constexpr int exitDone = 0;
constexpr int exitFailed = 1;
constexpr int exitWrongUsage = 2;

// As shells report a process that the signal has ended.
constexpr int exitStoppedBy(int signal) {
    return 128 + signal;
}

// Call in a catch block. Logs what was thrown, and returns the exit status for it.
int reportException();

}  // namespace blobscope
