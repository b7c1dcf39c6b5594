#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "output/output_claim.hpp"
#include "output/random_access_file.hpp"

// An NPZ archive that NumPy can load while it grows, and so also after a crash or a full disk.
//
// A ZIP member must be in one piece, but members may lie apart. So each array has room behind it, and new
// items go there without touching what a reader sees. A checkpoint then rewrites the headers in place,
// which needs no disk space. When an array is out of room, all move to a new file with twice what they
// need, as a vector grows. A last move closes the gaps.
namespace blobscope {

struct NpyArray {
    std::string name;
    std::string type;  // as NumPy spells it: <i4
    std::size_t itemBytes = 0;
};

// One thread at a time.
class GrowingNpz {
public:
    GrowingNpz(OutputClaim& claim, const std::vector<NpyArray>& arrays);

    // Takes bytes for each array. After a failure, none has grown.
    void append(std::span<const std::string> additions);
    // Readers see all that was appended.
    void checkpoint() { writeHeaders(*file_, members_); }
    void finish();

    std::uint64_t bytes() const;

private:
    struct Member {
        NpyArray array;
        std::uint64_t headerAt = 0;
        std::uint64_t itemsAt = 0;
        // Of the items.
        std::uint64_t room = 0;
        std::uint64_t bytes = 0;
        std::uint32_t crc = 0;
    };

    static void writeHeaders(RandomAccessFile& file, const std::vector<Member>& members);
    // `moved` are the members with their new room.
    void moveToNewFile(std::vector<Member> moved);

    OutputClaim& claim_;
    std::vector<Member> members_;
    std::unique_ptr<RandomAccessFile> file_;
};

}  // namespace blobscope
