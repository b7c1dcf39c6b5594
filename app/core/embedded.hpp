#pragma once

#include <map>
#include <string_view>

namespace blobscope {

// Kernels, shaders and presets by their path in the source tree; also fonts/regular and fonts/bold.
const std::map<std::string_view, std::string_view>& embeddedFiles();

inline std::string_view embeddedFile(std::string_view name) {
    return embeddedFiles().at(name);
}

}  // namespace blobscope
