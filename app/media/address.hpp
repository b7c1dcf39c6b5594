#pragma once

#include <optional>
#include <string>

namespace blobscope {

// The path that a source's address names, with or without file://. Nothing for a URL, "-" or the demo.
std::optional<std::string> localPath(const std::string& address);

}  // namespace blobscope
