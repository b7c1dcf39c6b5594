#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "output/output_file.hpp"
#include "output/paths.hpp"

namespace blobscope {
namespace {

constexpr mode_t newFileMode = 0666;

int openStream(const std::string& path) {
    if (isStandardOutput(path)) return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    return TEMP_FAILURE_RETRY(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
}

}  // namespace

OutputFile::OutputFile(const std::string& path, bool overwrite)
    : name_(isStandardOutput(path) ? "standard output" : path), stream_(isStream(path)) {
    // Opening a named pipe waits for its reader, so that is left to the first flush.
    if (stream_ && !isStandardOutput(path)) return;
    const int flags = O_WRONLY | O_CLOEXEC | O_CREAT | (overwrite ? O_TRUNC : O_EXCL);
    descriptor_ = stream_ ? openStream(path) : open(path.c_str(), flags, newFileMode);
    if (descriptor_ < 0) throw writeError(name_, errno);
}

OutputFile::OutputFile(const OutputFile* neighbour) : name_(neighbour->name_) {
    const std::filesystem::path path = draftNameFor(std::filesystem::weakly_canonical(name_));
    descriptor_ = open(path.c_str(), O_RDWR | O_CLOEXEC | O_CREAT | O_EXCL, newFileMode);
    if (descriptor_ < 0) throw writeError(name_, errno);
    unlink(path.c_str());
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

void OutputFile::flush() {
    if (descriptor_ < 0) descriptor_ = openStream(name_);
    if (descriptor_ < 0) throw writeError(name_, errno);
    for (const char* next = buffer_.get(); next < cursor_;) {
        const ssize_t written = TEMP_FAILURE_RETRY(::write(descriptor_, next, cursor_ - next));
        if (written >= 0) {
            next += written;
            flushed_ += written;
        } else if (errno == EAGAIN) {
            // The parent process may have made the pipe non-blocking.
            pollfd pipe{.fd = descriptor_, .events = POLLOUT};
            poll(&pipe, 1, -1);
        } else {
            fail(errno);
        }
    }
    cursor_ = buffer_.get();
    frameEnds_.erase(frameEnds_.begin(), frameEnds_.end() - 1);
}

void OutputFile::fail(int cause) {
    const std::uint64_t whole = *(std::ranges::upper_bound(frameEnds_, flushed_) - 1);
    if (!stream_ && ftruncate(descriptor_, static_cast<off_t>(whole)) == 0) flushed_ = whole;
    cursor_ = buffer_.get();
    throw writeError(name_, cause);
}

void OutputFile::close() {
    flush();
    // A network disk may report only now that it is full.
    if (::close(std::exchange(descriptor_, -1)) != 0) throw writeError(name_, errno);
}

void OutputFile::rewriteStart(std::string_view bytes) {
    if (pwrite(descriptor_, bytes.data(), bytes.size(), 0) < 0) throw writeError(name_, errno);
}

std::FILE* OutputFile::releaseForReading() {
    flush();
    std::FILE* file = fdopen(descriptor_, "rb");
    if (!file) throw writeError(name_, errno);
    descriptor_ = -1;
    std::rewind(file);
    return file;
}

}  // namespace blobscope
