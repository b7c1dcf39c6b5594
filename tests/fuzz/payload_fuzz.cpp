// A libFuzzer target for the decoders of a recording's payloads. docs/recording.md has the command.

#include <libdeflate.h>

#include <cstdlib>

#include "payload_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace blobscope;
    // The input is also wrapped in a valid zlib stream, so that it gets past the checksum.
    static libdeflate_compressor* const compressor = libdeflate_alloc_compressor(0);
    std::vector<std::uint8_t> wrapped(libdeflate_zlib_compress_bound(compressor, size));
    wrapped.resize(libdeflate_zlib_compress(compressor, data, size, wrapped.data(), wrapped.size()));
    for (const Bytes payload : {Bytes(data, size), Bytes(wrapped)}) {
        if (tryPayload(payload, {100, 60}) == Verdict::unsound) std::abort();
        if (tryDetections(payload, {.size = {100, 60}, .points = {{5, 5, 9, 0}}}) == Verdict::unsound)
            std::abort();
    }
    return 0;
}
