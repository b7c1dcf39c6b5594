#pragma once

#include <string>

namespace blobscope {

// A recording keeps the values that it started with. 0 turns a limit off.
struct RecordSettings {
    std::string folder;         // for recordings that name themselves; empty is the current one
    double splitMinutes = 0;    // of source time in one part
    double splitMegabytes = 0;  // in one part
    double quotaMegabytes = 0;  // in all parts of one run; the oldest go first

    bool operator==(const RecordSettings&) const = default;
};

}  // namespace blobscope
