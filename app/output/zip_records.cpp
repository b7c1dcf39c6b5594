#include "output/zip_records.hpp"

namespace blobscope {
namespace {

constexpr std::uint64_t zip64Version = 45;
constexpr std::uint64_t zip64ExtraId = 1;
constexpr std::uint64_t seeZip64 = 0xFFFFFFFF;
// 1 January 1980, so that the same content gives the same bytes on any day.
constexpr std::uint64_t fixedDate = 0x21;

// Appends little-endian fields of one width.
template <int Width, typename... Values>
void putFields(std::string& record, Values... values) {
    for (const std::uint64_t value : {static_cast<std::uint64_t>(values)...}) {
        for (int byte = 0; byte < Width; ++byte) record += static_cast<char>(value >> 8 * byte);
    }
}

// What a member's two headers have in common.
void putMemberFields(std::string& record, const ZipMember& member, int zip64Fields) {
    putFields<2>(record, zip64Version, /*flags*/ 0, /*method*/ 0, /*time*/ 0, fixedDate);
    putFields<4>(record, member.crc, seeZip64, seeZip64);
    putFields<2>(record, member.name.size(), 4 + 8 * zip64Fields);
}

}  // namespace

std::string zipLocalHeader(const ZipMember& member) {
    std::string record = "PK\3\4";
    putMemberFields(record, member, 2);
    record += member.name;
    putFields<2>(record, zip64ExtraId, 2 * 8);
    putFields<8>(record, member.bytes, member.bytes);
    return record;
}

std::string zipDirectory(std::span<const ZipMember> members, std::uint64_t offset) {
    std::string records;
    for (const ZipMember& member : members) {
        records += "PK\1\2";
        putFields<2>(records, zip64Version);
        putMemberFields(records, member, 3);
        putFields<2>(records, /*comment length*/ 0, /*disk*/ 0, /*internal attributes*/ 0);
        putFields<4>(records, /*external attributes*/ 0, seeZip64);
        records += member.name;
        putFields<2>(records, zip64ExtraId, 3 * 8);
        putFields<8>(records, member.bytes, member.bytes, member.offset);
    }
    const std::uint64_t directoryBytes = records.size();

    records += "PK\6\6";
    putFields<8>(records, /*bytes that follow*/ 44);
    putFields<2>(records, zip64Version, zip64Version);
    putFields<4>(records, /*disk*/ 0, /*directory's disk*/ 0);
    putFields<8>(records, members.size(), members.size(), directoryBytes, offset);

    records += "PK\6\7";
    putFields<4>(records, /*disk*/ 0);
    putFields<8>(records, offset + directoryBytes);
    putFields<4>(records, /*disks*/ 1);

    records += "PK\5\6";
    putFields<2>(records, /*disk*/ 0, /*directory's disk*/ 0, members.size(), members.size());
    putFields<4>(records, directoryBytes, seeZip64);
    putFields<2>(records, /*comment length*/ 0);
    return records;
}

}  // namespace blobscope
