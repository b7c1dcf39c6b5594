#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace blobscope {

// The sole right to a file's name among all runs, on every machine that shares the folder. It is a lock on
// a hidden file beside the name, so it also covers a name that has no file yet, and a crash lets go of it.
class PathLock {
public:
    // Null if another holds it. Throws a std::system_error if the folder cannot be written.
    static std::unique_ptr<PathLock> tryToHold(const std::filesystem::path& path);

    PathLock(std::filesystem::path lockFile, int descriptor);
    PathLock(const PathLock&) = delete;
    PathLock& operator=(const PathLock&) = delete;
    ~PathLock();

private:
    std::filesystem::path lockFile_;
    int descriptor_;
};

// A hidden name beside the path. It is the same in every run, so the next one clears what a crash left.
std::filesystem::path hiddenNameFor(const std::filesystem::path& path, std::string_view ending);

}  // namespace blobscope
