#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "output/paths.hpp"
#include "output/random_access_file.hpp"

namespace blobscope {

RandomAccessFile::RandomAccessFile(const std::filesystem::path& path, std::string name)
    : name_(std::move(name)) {
    unlink(path.c_str());
    descriptor_ = open(path.c_str(), O_RDWR | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
    if (descriptor_ < 0) throw writeError(name_, errno);
}

RandomAccessFile::~RandomAccessFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

void RandomAccessFile::write(std::uint64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written =
            TEMP_FAILURE_RETRY(pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)));
        if (written < 0) throw writeError(name_, errno);
        bytes.remove_prefix(written);
        offset += written;
    }
}

void RandomAccessFile::copy(std::uint64_t offset, const RandomAccessFile& from, std::uint64_t fromOffset,
                            std::uint64_t bytes) {
    std::string chunk(std::min<std::uint64_t>(bytes, 256 << 10), '\0');
    for (std::uint64_t done = 0; done < bytes;) {
        const ssize_t count = TEMP_FAILURE_RETRY(pread(from.descriptor_, chunk.data(),
                                                       std::min<std::uint64_t>(chunk.size(), bytes - done),
                                                       static_cast<off_t>(fromOffset + done)));
        if (count <= 0) throw writeError(name_, count < 0 ? errno : EIO);
        write(offset + done, {chunk.data(), static_cast<std::size_t>(count)});
        done += count;
    }
}

void RandomAccessFile::close() {
    // A network disk may report only now that it is full.
    if (::close(std::exchange(descriptor_, -1)) != 0) throw writeError(name_, errno);
}

}  // namespace blobscope
