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

OutputFile::OutputFile(const OutputClaim& claim)
    : name_(isStandardOutput(claim.name()) ? "standard output" : claim.name()), stream_(claim.isStream()) {
    // Opening a named pipe waits for its reader, so that is left to the first flush.
    if (stream_ && !isStandardOutput(claim.name())) return;
    descriptor_ = stream_ ? openStream(claim.name())
                          : open(claim.draft().c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, newFileMode);
    if (descriptor_ < 0) throw writeError(name_, errno);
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

}  // namespace blobscope
