#pragma once

#include <vector>

#include "track/blob_grid.hpp"
#include "track/path_odds.hpp"

namespace blobscope {

// Revises which subject came out of each crossing and each gap. One thread at a time.
class Relinker {
public:
    void relink(std::span<Path> paths, const HeldFrames& frames, double lostDartChance,
                const JoinLimits& limits);

private:
    void listOpenPaths(std::span<const Path> paths, std::int64_t frame, double mostHiddenFrames);
    void settle(Path& emerging, std::span<Path> paths, const HeldFrames& frames, std::int64_t frame);

    PathOdds odds_;
    // Of one frame: the paths that are not plainly seen, and those of them that come into plain view.
    std::vector<std::uint32_t> open_;
    std::vector<std::uint32_t> emerging_;
    std::vector<Blob> openPlaces_;
    BlobGrid grid_;
};

}  // namespace blobscope
