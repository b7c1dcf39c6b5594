#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/error.hpp"
#include "media/pipe_reader.hpp"

namespace blobscope {

PipeReader::PipeReader(const std::string& address, std::stop_token stop)
    : input_(address == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                            : open(address.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)),
      stop_(std::move(stop)) {
    if (!input_) throw Error("cannot read {}: {}", address, std::strerror(errno));
    if (isatty(input_.number())) throw Error("{} is a terminal; pipe a video into it", address);
#ifdef F_SETPIPE_SZ
    // With the usual 64 KB, the two ends of the pipe take turns dozens of times for each raw frame.
    fcntl(input_.number(), F_SETPIPE_SZ, 1 << 20);
#endif
    constexpr int bufferSize = 1 << 16;
    const auto fill = [](void* self, std::uint8_t* bytes, int size) {
        return static_cast<PipeReader*>(self)->read(bytes, size);
    };
    io_.reset(avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(bufferSize)), bufferSize, 0, this, fill,
                                 nullptr, nullptr));
    if (!io_) throw std::bad_alloc();
}

int PipeReader::read(std::uint8_t* bytes, int size) const {
    while (input_.awaitInput(stop_)) {
        const ssize_t count = ::read(input_.number(), bytes, size);
        if (count > 0) return static_cast<int>(count);
        if (count == 0) return AVERROR_EOF;
        if (errno != EINTR && errno != EAGAIN) return AVERROR(errno);
    }
    return AVERROR_EXIT;
}

}  // namespace blobscope
