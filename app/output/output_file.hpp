#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "output/output_claim.hpp"

namespace blobscope {

// A buffered file, pipe or device. When a write fails, a file is cut back to its last whole frame.
// One thread at a time.
class OutputFile {
public:
    // The most bytes that space() promises.
    static constexpr std::size_t spaceSize = 4096;

    // Opens the claim's draft.
    explicit OutputFile(const OutputClaim& claim);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    // Where to put the next bytes; advance() then says where they end.
    char* space() {
        if (cursor_ >= limit_) flush();
        return cursor_;
    }
    void advance(char* end) { cursor_ = end; }

    // At most `spaceSize` bytes.
    void write(std::string_view text) {
        text.copy(space(), text.size());
        cursor_ += text.size();
    }

    template <typename T>
    void writeBinary(const T& value) {
        std::memcpy(space(), &value, sizeof value);
        cursor_ += sizeof value;
    }

    void endFrame() { frameEnds_.push_back(size()); }
    void flush();
    void close();

    // For a header that is known only later. It keeps its length.
    void rewriteStart(std::string_view bytes);

    const std::string& name() const { return name_; }
    std::uint64_t size() const { return flushed_ + (cursor_ - buffer_.get()); }

private:
    static constexpr std::size_t bufferSize = 256 << 10;

    [[noreturn]] void fail(int cause);

    std::string name_;
    int descriptor_ = -1;
    bool stream_ = false;
    std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(bufferSize + spaceSize);
    char* cursor_ = buffer_.get();
    char* limit_ = buffer_.get() + bufferSize;
    std::uint64_t flushed_ = 0;
    std::vector<std::uint64_t> frameEnds_{0};  // the last that was flushed, and those since
};

}  // namespace blobscope
