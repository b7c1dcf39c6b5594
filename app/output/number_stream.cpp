#include "output/number_stream.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <new>
#include <utility>

namespace blobscope {

NumberPacker::NumberPacker() : compressor_(libdeflate_alloc_compressor(1), libdeflate_free_compressor) {
    if (!compressor_) throw std::bad_alloc();
}

std::uint8_t* NumberPacker::roomFor(std::size_t count) {
    constexpr std::size_t longestVarint = 10;
    plain_.resize(std::max(plain_.size(), used_ + count * longestVarint));
    return plain_.data() + used_;
}

Bytes NumberPacker::pack() {
    const std::size_t size = std::exchange(used_, 0);
    if (size == 0) return {};
    packed_.resize(std::max(packed_.size(), libdeflate_zlib_compress_bound(compressor_.get(), size)));
    return {packed_.data(),
            libdeflate_zlib_compress(compressor_.get(), plain_.data(), size, packed_.data(), packed_.size())};
}

NumberUnpacker::NumberUnpacker()
    : decompressor_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor), plain_(4096) {
    if (!decompressor_) throw std::bad_alloc();
}

void NumberUnpacker::open(Bytes packed, std::size_t limit) {
    position_ = 0;
    while (true) {
        const libdeflate_result outcome =
            libdeflate_zlib_decompress(decompressor_.get(), packed.data(), packed.size(), plain_.data(),
                                       std::min(plain_.size(), limit), &size_);
        if (outcome == LIBDEFLATE_SUCCESS) return;
        size_ = 0;
        if (outcome != LIBDEFLATE_INSUFFICIENT_SPACE) throw StorageError("compressed data fails its check");
        if (plain_.size() >= limit) throw StorageError("a frame holds more than its picture can");
        plain_.resize(std::min(2 * plain_.size(), limit));
    }
}

std::size_t NumberUnpacker::nextCount(std::size_t numbersEach) {
    const auto count = static_cast<std::uint64_t>(next());
    if (count > (size_ - position_) / numbersEach) throw StorageError("a count is larger than its list");
    return count;
}

void NumberUnpacker::expectEnd() const {
    if (position_ != size_) throw StorageError("a list of numbers goes on past its end");
}

}  // namespace blobscope
