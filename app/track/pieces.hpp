#pragma once

#include <span>

#include "track/association.hpp"

// What is one subject, and what is two.
namespace blobscope {

// Gives subject `index` the free blobs that are pieces of it, and returns them as one with its own.
Blob gatherPieces(std::uint32_t index, const Subject& subject, Association& association,
                  std::span<std::uint32_t> mainPiece, const TrackStep& step);

// The subject that was taken for one with this blob until they parted, or noIndex.
std::uint32_t findParent(std::span<const Subject> subjects, const Blob& blob, Association& association);

// Brings a subject's standing up to date. Returns the one that it has turned out a piece of, or noIndex.
std::uint32_t findWhole(std::span<Subject> subjects, std::uint32_t index, Association& association,
                        const TrackStep& step);

// A merged blob, with the members that were fitted to it.
struct FittedBlob {
    std::uint32_t index;
    const Blob& shape;
    std::span<const Member> members;
    const RunIndex& rows;
    MergeFit& mergeFit;
};

// Whether a merged blob shows signs of one member, beyond what the `others` explain. Without this, a second
// track on one subject would ride along for ever.
bool showsSignsOf(const Appearance& member, std::span<const Appearance* const> others,
                  const FittedBlob& host);

}  // namespace blobscope
