#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "settings/settings.hpp"

namespace blobscope {

// What a file's header says of the run that it comes from.
struct RunInfo {
    std::string source;  // holds no password; an absolute path for a file
    double frameRate = 30;
    std::chrono::system_clock::time_point startedAt;
    std::shared_ptr<const Settings> settings = std::make_shared<const Settings>();
};

}  // namespace blobscope
