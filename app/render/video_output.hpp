#pragma once

#include <memory>
#include <string>

#include "output/file_outputs.hpp"

namespace blobscope {

// Throws a UsageError unless the ending names a video format.
void checkVideoFormat(const std::string& path);

// Writes each picture with its overlay, and the sound of `run.source` where that is a file. It draws on
// a thread and GL context of its own, and needs no display.
std::unique_ptr<Sink> openVideoOutput(const std::string& path, bool overwrite, const RunInfo& run);

}  // namespace blobscope
