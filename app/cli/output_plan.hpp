#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/file_outputs.hpp"

namespace blobscope {

// One source's files.
struct ClaimedOutputs {
    SinkOpener recording;
    std::vector<SinkOpener> files;
    // Written on exit.
    std::shared_ptr<OutputClaim> stats;
    std::unique_ptr<OutputClaim> screenshot;
};

// The files that a command line asks for. Their paths may hold {name}.
struct OutputPlan {
    std::vector<std::string> points;
    std::vector<std::string> blobs;
    std::vector<std::string> outlines;
    std::optional<std::string> recording;
    std::optional<std::string> video;
    std::optional<std::string> stats;
    std::optional<std::string> screenshot;
    bool overwrite = false;

    std::vector<std::string> paths() const;

    // With {name} filled in for the source.
    OutputPlan forSource(const std::string& source) const;

    // Throws a UsageError for an unknown ending, or if two outputs of these sources would share a path.
    void checkUsage(const std::vector<std::string>& sources) const;

    // Claims all of the source's files or none. Folders whose names come from {name} are made.
    ClaimedOutputs claim(const std::string& source, const InputFiles& inputs) const;
};

}  // namespace blobscope
