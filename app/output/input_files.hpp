#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace blobscope {

// The files that a command reads, known by any name or link. No output may replace one.
class InputFiles {
public:
    InputFiles() = default;
    // "-" is standard input. Names of no file are passed over.
    explicit InputFiles(const std::vector<std::string>& paths);

    // Throws an Error if the output is one of them.
    void protectFrom(const std::string& output) const;

private:
    std::set<std::pair<std::uint64_t, std::uint64_t>> identities_;  // device and inode
};

}  // namespace blobscope
