#pragma once

#include <optional>

#include "detect/detection.hpp"
#include "detect/point_list.hpp"

namespace blobscope {

// From a mask to blobs, runs and points, with one wait for the device. One thread at a time.
class BlobFinder {
public:
    BlobFinder(const Device& device, const cl::CommandQueue& queue);

    // Fills all of `out` but its inspection. Without a mask, the luma is cut at the settings' threshold.
    void find(const DeviceFrame& picture, const BitMask* mask, const DetectSettings& settings,
              const DetectNeeds& needs, Detection& out);

private:
    // Built when first needed, since most runs never ask for it.
    struct Compaction {
        Compaction(const Device& device, const cl::CommandQueue& queue)
            : marker(device, queue), scatter(device), list(device, queue) {}

        PointMarker marker;
        PointScatter scatter;
        ResultList<PointVertex> list;
    };

    Compaction& compaction();
    PointCloud markPoints(const MaskSource& source, std::shared_ptr<const LabelMap> labels,
                          const DetectSettings& settings);

    // Waits for the list, which `write` has written once, and writes it again if it needs more room.
    template <typename Write>
    void collect(ResultBytes& list, const Write& write);

    const Device& device_;
    cl::CommandQueue queue_;
    Labeller labeller_;
    ResultList<BlobSums> blobs_;
    ResultList<Run> runs_;
    std::optional<Compaction> compaction_;
    std::size_t lastBlobCount_ = 0;
};

}  // namespace blobscope
