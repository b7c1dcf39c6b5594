#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "output/sink.hpp"

namespace blobscope {

enum class Content { points, blobs, outlines, recording };

// What a file's header says of the run that it comes from.
struct RunInfo {
    std::string source;  // holds no password; an absolute path for a file
    double frameRate = 30;
    std::chrono::system_clock::time_point startedAt;
    std::shared_ptr<const Settings> settings;
};

// Throws a UsageError unless the ending names a format for the content. "-" is standard output.
void checkOutputFormat(Content content, const std::string& path);

// Throws an Error if the path is one of the inputs, or exists while `overwrite` is off, or cannot be
// written. It touches nothing, so a run can check all its outputs before it opens any.
void checkOutputPath(const std::string& path, bool overwrite, const std::vector<std::string>& inputs);

std::unique_ptr<Sink> openFileOutput(Content content, const std::string& path, bool overwrite,
                                     const RunInfo& run);

// A dated name in the folder that no file has yet. The ending has its dot.
std::filesystem::path freshOutputPath(const std::filesystem::path& folder, const std::string& ending);

}  // namespace blobscope
