#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/session.hpp"

namespace blobscope {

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

    // Checks every path of the source's run before anything is opened, and hands its outputs to `session`.
    // Folders whose names come from {name} are made.
    void prepare(const std::string& source, const std::vector<std::string>& inputs,
                 SessionOptions& session) const;

    void writeStats(const SessionStatus& status, const std::string& device, bool sharing) const;
};

}  // namespace blobscope
