#pragma once

#include <cstdint>
#include <span>
#include <string>

// The records of an uncompressed ZIP64 archive, as in PKWARE's APPNOTE. ZIP libraries write an archive
// only as a whole, and so cannot keep one valid while it grows.
namespace blobscope {

struct ZipMember {
    std::string name;
    std::uint64_t offset = 0;  // of its local header
    std::uint64_t bytes = 0;
    std::uint32_t crc = 0;
};

// The length of each depends only on the members' names.
std::string zipLocalHeader(const ZipMember& member);
// With the records that end an archive. `offset` is where it will lie.
std::string zipDirectory(std::span<const ZipMember> members, std::uint64_t offset);

}  // namespace blobscope
