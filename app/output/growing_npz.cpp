#include "output/growing_npz.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>

#include "output/zip_records.hpp"

namespace blobscope {
namespace {

constexpr std::uint64_t leastRoom = 4096;

// Its length does not depend on the count.
std::string npyHeader(const NpyArray& array, std::uint64_t count) {
    // The magic, version 1.0, and the length of the text, which makes 128 bytes in all.
    constexpr std::string_view start("\x93NUMPY\x01\x00\x76\x00", 10);
    const std::string text =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},)}}", array.type, count);
    return std::string(start) + fmt::format("{:<117}\n", text);
}

std::string memberName(const NpyArray& array) {
    return array.name + ".npy";
}

}  // namespace

GrowingNpz::GrowingNpz(OutputClaim& claim, const std::vector<NpyArray>& arrays) : claim_(claim) {
    for (const NpyArray& array : arrays) members_.push_back({.array = array, .room = leastRoom});
    moveToNewFile(members_);
}

void GrowingNpz::append(std::span<const std::string> additions) {
    std::vector<Member> roomier = members_;
    bool fits = true;
    for (std::size_t index = 0; index < members_.size(); ++index) {
        const std::uint64_t needed = members_[index].bytes + additions[index].size();
        fits &= needed <= members_[index].room;
        roomier[index].room = std::max(2 * needed, leastRoom);
    }
    if (!fits) moveToNewFile(std::move(roomier));

    for (std::size_t index = 0; index < members_.size(); ++index)
        file_->write(members_[index].itemsAt + members_[index].bytes, additions[index]);
    for (std::size_t index = 0; index < members_.size(); ++index) {
        Member& member = members_[index];
        member.bytes += additions[index].size();
        member.crc = libdeflate_crc32(member.crc, additions[index].data(), additions[index].size());
    }
}

void GrowingNpz::finish() {
    std::vector<Member> tight = members_;
    for (Member& member : tight) member.room = member.bytes;
    moveToNewFile(std::move(tight));
    file_->close();
}

std::uint64_t GrowingNpz::bytes() const {
    std::uint64_t sum = 0;
    for (const Member& member : members_) sum += member.bytes;
    return sum;
}

void GrowingNpz::writeHeaders(RandomAccessFile& file, const std::vector<Member>& members) {
    std::vector<ZipMember> entries;
    std::vector<std::pair<std::uint64_t, std::string>> patches;
    for (const Member& member : members) {
        const std::string header = npyHeader(member.array, member.bytes / member.array.itemBytes);
        const auto crc =
            static_cast<std::uint32_t>(crc32_combine(libdeflate_crc32(0, header.data(), header.size()),
                                                     member.crc, static_cast<z_off_t>(member.bytes)));
        entries.push_back({memberName(member.array), member.headerAt, header.size() + member.bytes, crc});
        patches.emplace_back(member.headerAt, zipLocalHeader(entries.back()) + header);
    }
    const std::uint64_t end = members.back().itemsAt + members.back().room;
    patches.emplace_back(end, zipDirectory(entries, end));
    // All is made first, since the checksums disagree from the first write until the last.
    for (const auto& [offset, bytes] : patches) file.write(offset, bytes);
}

void GrowingNpz::moveToNewFile(std::vector<Member> moved) {
    auto file = std::make_unique<RandomAccessFile>(claim_.draft(), claim_.name());
    std::uint64_t end = 0;
    for (Member& member : moved) {
        const std::uint64_t wasAt = member.itemsAt;
        member.headerAt = end;
        member.itemsAt =
            end + zipLocalHeader({memberName(member.array)}).size() + npyHeader(member.array, 0).size();
        end = member.itemsAt + member.room;
        if (member.bytes > 0) file->copy(member.itemsAt, *file_, wasAt, member.bytes);
    }
    writeHeaders(*file, moved);
    if (claim_.isCommitted()) claim_.commit();
    file_ = std::move(file);
    members_ = std::move(moved);
}

}  // namespace blobscope
