#pragma once

#include <cstdint>
#include <memory>

#include "detect/labeller.hpp"

namespace blobscope {

// An element of the point list on the device, which is also the vertex that GL draws.
struct PointVertex {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint32_t blob = 0;
};

// Which pixels are points, with the counts that give each its place in the list.
struct PointMask {
    Strips strips;
    cl::Buffer words;
    cl::Buffer pointsBefore;
    cl::Buffer stripCounts;
};

// A point list before it is written out.
struct PointCloud {
    std::shared_ptr<const PointMask> mask;
    std::shared_ptr<const LabelMap> labels;  // without them, all points name blob 0
    int maxPoints = 0;                       // 0 is no limit
};

// The first half of compaction; see kernels/points.cl. Calls only enqueue. No later frame touches a mask
// while it is held. One thread at a time.
class PointMarker {
public:
    PointMarker(const Device& device, cl::CommandQueue queue);

    std::shared_ptr<const PointMask> markAll(const MaskSource& source);
    std::shared_ptr<const PointMask> markKept(const LabelMap& labels, PointSet set);

private:
    std::shared_ptr<PointMask> takeMask(Size size);

    const Device& device_;
    cl::CommandQueue queue_;
    StripPlan plan_;
    cl::Kernel markAll_;
    cl::Kernel markKept_;
    Recycler<PointMask> masks_;
};

// The second half: writes the points in raster order. Calls only enqueue. One thread at a time.
class PointScatter {
public:
    explicit PointScatter(const Device& device);

    void toHost(const cl::CommandQueue& queue, const PointCloud& cloud, const ResultList<PointVertex>& list);
    // As in SceneScatter.
    void toDisplay(const cl::CommandQueue& queue, const PointCloud& cloud, const cl::Buffer& vertices,
                   const cl::Buffer& drawCommand);

private:
    void enqueue(const cl::CommandQueue& queue, const PointCloud& cloud, const cl::Buffer& vertices,
                 cl_uint capacity, const cl::Buffer& drawCommand);

    StripPlan plan_;
    cl::Kernel scatter_;
};

}  // namespace blobscope
