#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "output/database.hpp"

struct libdeflate_compressor;
struct libdeflate_decompressor;

// Lists of signed integers as bytes: zigzag varints, as in Protocol Buffers, inside a zlib stream.
namespace blobscope {

class NumberPacker {
public:
    NumberPacker();

    // `produce` calls its argument with each of at most `count` numbers.
    template <typename Produce>
    void addMany(std::size_t count, const Produce& produce) {
        std::uint8_t* out = roomFor(count);
        produce([&out](std::int64_t number) {
            std::uint64_t bits =
                static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
            for (; bits >= 128; bits >>= 7) *out++ = static_cast<std::uint8_t>(bits | 128);
            *out++ = static_cast<std::uint8_t>(bits);
        });
        used_ = out - plain_.data();
    }

    void add(std::int64_t number) {
        addMany(1, [&](const auto& put) { put(number); });
    }

    // Ends the list. No numbers give no bytes. They last until the next call.
    Bytes pack();

private:
    std::uint8_t* roomFor(std::size_t count);

    std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_;
    std::vector<std::uint8_t> plain_;
    std::size_t used_ = 0;
    std::vector<std::uint8_t> packed_;
};

// Takes any bytes, and throws a StorageError for those that no packer made.
class NumberUnpacker {
public:
    NumberUnpacker();

    // `limit` bounds the unpacked bytes.
    void open(Bytes packed, std::size_t limit);

    std::int64_t next() {
        std::uint64_t bits = 0;
        for (int shift = 0; shift < 64 && position_ < size_; shift += 7) {
            const std::uint8_t byte = plain_[position_++];
            bits |= std::uint64_t{byte & 127U} << shift;
            if (byte < 128) return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
        }
        throw StorageError("a list of numbers ends early");
    }

    // How many items follow, if that many with `numbersEach` can.
    std::size_t nextCount(std::size_t numbersEach);

    void expectEnd() const;

private:
    std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor_;
    std::vector<std::uint8_t> plain_;
    std::size_t size_ = 0;
    std::size_t position_ = 0;
};

}  // namespace blobscope
