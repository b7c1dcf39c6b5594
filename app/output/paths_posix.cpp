#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "output/paths.hpp"

namespace blobscope {
namespace {

using FileStatus = struct stat;

const char* remedyFor(int cause) {
    switch (cause) {
        case ENOSPC:
        case EDQUOT: return "the disk is full; free some space or choose another disk";
        case EFBIG: return "the file has reached the largest size allowed there; choose another disk";
        case EPIPE: return "the program that read it has closed the pipe";
        case ENOENT: return "create its folder first";
        case EISDIR: return "name a file";
        default: return "choose another place";
    }
}

int obstacleToAccess(const std::filesystem::path& path, int mode) {
    return faccessat(AT_FDCWD, path.c_str(), mode, AT_EACCESS) == 0 ? 0 : errno;
}

}  // namespace

bool isStandardOutput(const std::string& path) {
    return path == "-" || path == "/dev/stdout";
}

bool isStream(const std::string& path) {
    FileStatus status{};
    return isStandardOutput(path) ||
           (stat(path.c_str(), &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)));
}

bool waitsForReader(const std::string& path) {
    constexpr unsigned memoryDevices = 1;  // /dev/null and its kin
    FileStatus status{};
    if ((isStandardOutput(path) ? fstat(STDOUT_FILENO, &status) : stat(path.c_str(), &status)) != 0)
        return false;
    if (S_ISCHR(status.st_mode)) return major(status.st_rdev) != memoryDevices;
    return S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode);
}

void checkReader(const std::string& path) {
    // With no events asked for, only an error or a hang-up is reported.
    pollfd output{.fd = STDOUT_FILENO};
    if (isStandardOutput(path) && poll(&output, 1, 0) > 0) throw writeError("standard output", EPIPE);
}

bool isNullDevice(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::canonical(path, ignored) == "/dev/null";
}

int obstacleToWriting(const std::string& path) {
    if (isStandardOutput(path)) return 0;
    FileStatus status{};
    if (stat(path.c_str(), &status) == 0)
        return S_ISDIR(status.st_mode) ? EISDIR : obstacleToAccess(path, W_OK);
    if (errno != ENOENT) return errno;
    return obstacleToAccess(std::filesystem::path(path).replace_filename("."), W_OK | X_OK);
}

int moveToNewName(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return 0;
    if (errno != EINVAL) return errno;
    // NFS and some FUSE file systems lack the flag.
    if (access(to.c_str(), F_OK) == 0) return EEXIST;
    return std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

void turnWriteSignalsIntoErrors() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

Error writeError(const std::string& name, int cause) {
    if (cause == EEXIST) return Error("{} already exists; choose another name, or pass --overwrite", name);
    return Error("cannot write {}: {} ({})", name, std::generic_category().message(cause), remedyFor(cause));
}

}  // namespace blobscope
