#include <fcntl.h>
#include <fmt/core.h>
#include <libdeflate.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "output/path_lock.hpp"

namespace blobscope {
namespace {

bool stillNames(const std::filesystem::path& path, int descriptor) {
    struct stat named {};
    struct stat opened {};
    return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
           named.st_ino == opened.st_ino;
}

}  // namespace

std::unique_ptr<PathLock> PathLock::tryToHold(const std::filesystem::path& path) {
    const std::filesystem::path lockFile = hiddenNameFor(path, ".lock");
    while (true) {
        const int descriptor = open(lockFile.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (descriptor < 0) throw std::system_error(errno, std::generic_category());
        // Some cluster file systems have no locks at all, and must still take outputs.
        const bool held = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        // The last holder may have removed the file between the two calls.
        if (!held && stillNames(lockFile, descriptor))
            return std::make_unique<PathLock>(lockFile, descriptor);
        close(descriptor);
        if (held) return nullptr;
    }
}

PathLock::PathLock(std::filesystem::path lockFile, int descriptor)
    : lockFile_(std::move(lockFile)), descriptor_(descriptor) {}

PathLock::~PathLock() {
    unlink(lockFile_.c_str());
    close(descriptor_);
}

std::filesystem::path hiddenNameFor(const std::filesystem::path& path, std::string_view ending) {
    // A name may be too long to add to.
    constexpr std::size_t longestKept = 200;
    std::string name = path.filename().string();
    if (name.size() > longestKept)
        name = fmt::format("{:08x}", libdeflate_crc32(0, name.data(), name.size()));
    return path.parent_path() / fmt::format(".{}{}", name, ending);
}

}  // namespace blobscope
