#pragma once

#include <memory>
#include <string>

#include "output/file_outputs.hpp"

namespace blobscope {

// Throws a UsageError unless the ending names a video format.
void checkVideoFormat(const std::string& path);

// As claimFileOutput(), for each picture with its overlay, and the sound of a source that is a file. It
// draws on a thread and GL context of its own, and needs no display.
SinkOpener claimVideoOutput(const std::string& path, bool overwrite, const InputFiles& inputs);

}  // namespace blobscope
