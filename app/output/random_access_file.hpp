#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace blobscope {

// A new, unbuffered file that is written in any order. Where the file system can, gaps take no space.
// One thread at a time.
class RandomAccessFile {
public:
    // `name` is for messages. A file that had the path is unlinked, so whoever has it open can read on.
    RandomAccessFile(const std::filesystem::path& path, std::string name);
    RandomAccessFile(const RandomAccessFile&) = delete;
    RandomAccessFile& operator=(const RandomAccessFile&) = delete;
    ~RandomAccessFile();

    void write(std::uint64_t offset, std::string_view bytes);
    void copy(std::uint64_t offset, const RandomAccessFile& from, std::uint64_t fromOffset,
              std::uint64_t bytes);
    void close();

private:
    std::string name_;
    int descriptor_ = -1;
};

}  // namespace blobscope
