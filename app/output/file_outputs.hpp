#pragma once

#include <memory>
#include <string>

#include "output/input_files.hpp"
#include "output/queued_sink.hpp"

namespace blobscope {

enum class Content { points, blobs, outlines, recording };

// Throws a UsageError unless the ending names a format for the content. "-" is standard output.
void checkOutputFormat(Content content, const std::string& path);

// Holds the path from now on, and changes nothing yet. Throws as an OutputClaim does.
SinkOpener claimFileOutput(Content content, const std::string& path, bool overwrite,
                           const InputFiles& inputs);

// A recording that begins in mid-run and names itself. It touches the disk only on its own thread.
std::unique_ptr<Sink> startDatedRecording(const RunInfo& run);

}  // namespace blobscope
