#pragma once

#include <functional>
#include <set>
#include <span>
#include <vector>

#include "core/blob.hpp"
#include "detect/lighting.hpp"

namespace blobscope {

inline bool touchesBorder(const Box& box, Size size) {
    return box.left == 0 || box.top == 0 || box.left + box.width == size.width ||
           box.top + box.height == size.height;
}

// Tells subjects from blobs that are faults of the background. A subject's outline is an edge in the
// frame. The ghost of one that has left is an edge in the background, and a patch of light is neither.
class GhostFinder {
public:
    // The frame and the lit background at places in a padded plane.
    using Prober = std::function<std::vector<Probe>(std::span<const int> places)>;

    // A frame with more blobs is noise, and not worth the look.
    static constexpr std::size_t mostBlobs = 10'000;

    // A flag for each blob. Suspects lie where a blob lay at the last call, or at the picture's border,
    // where the surroundings reach in.
    // Less evidence is enough against a blob whose luma differs by less than `faint`.
    std::vector<bool> findFaults(std::span<const Blob> blobs, std::span<const Run> runs, Size size,
                                 double faint, const Prober& probe);

    // For frames far apart in time: ghosts only, wherever they lie.
    static std::vector<bool> findInSample(std::span<const Blob> blobs, std::span<const Run> runs, Size size,
                                          const Prober& probe);

private:
    std::set<std::pair<int, int>> lastCells_;
};

}  // namespace blobscope
