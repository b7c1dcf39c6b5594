#pragma once

#include <string>

namespace blobscope {

struct RecordSettings {
    std::string folder;  // for recordings that name themselves; empty is the current one

    bool operator==(const RecordSettings&) const = default;
};

}  // namespace blobscope
