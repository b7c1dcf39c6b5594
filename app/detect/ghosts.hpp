#pragma once

#include <functional>
#include <set>
#include <span>
#include <vector>

#include "core/blob.hpp"
#include "detect/lighting.hpp"
#include "detect/survey.hpp"

namespace blobscope {

// Tells subjects from blobs that are faults of the background. A subject's outline is an edge in the
// frame. The ghost of one that has left is an edge in the background, and a patch of light is neither.
class GhostFinder {
public:
    // The frame and the lit background at places in a padded plane.
    using Prober = std::function<std::vector<Probe>(std::span<const int> places)>;

    // Takes note of each frame's blobs.
    void watch(std::span<const Blob> blobs, Size size, double seconds);
    // Whether to look for faults in the next frame: as a `routine`, or because the scene is in unrest.
    bool wantsLook(bool routine) const;

    // A flag for each blob, or none if they are too many. Suspects lie where a blob lay at the last call, or
    // at the picture's border, where the surroundings reach in. Less evidence is enough against a blob whose
    // luma differs by less than `faint`.
    std::vector<bool> findFaults(std::span<const Blob> blobs, std::span<const Run> runs, Size size,
                                 double faint, const Prober& probe);

    // For frames far apart in time: ghosts only, wherever they lie.
    static std::vector<bool> findInSample(std::span<const Blob> blobs, std::span<const Run> runs, Size size,
                                          const Prober& probe);

    // Whether what a difference shows on one side stands out from its surroundings in the background, and not
    // in the frame. Unlike the outline, this tells a ghost that has not yet parted from its subject.
    static bool fillSide(const Survey& difference, Polarity side, Size size, const Prober& probe);

private:
    std::set<std::pair<int, int>> lastCells_;
    std::size_t blobCount_ = 0;
    std::ptrdiff_t blobsAtBorder_ = 0;
    bool newcomerAtBorder_ = false;
    double alertFor_ = 0;  // seconds
};

}  // namespace blobscope
