#pragma once

namespace blobscope {

// Call before any other thread starts. Ctrl-C and SIGTERM then only set stopSignal(); sent again after two
// seconds, they end the process. A closed pipe or a file size limit becomes a write error.
void watchSignals();

// The first such signal, or 0.
int stopSignal();

inline bool interrupted() {
    return stopSignal() != 0;
}

}  // namespace blobscope
