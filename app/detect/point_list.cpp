#include "detect/point_list.hpp"

namespace blobscope {
namespace {

cl::Kernel pointKernel(const Device& device, const char* name) {
    return {device.program({"lanes.cl", "strips.cl", "points.cl"}, Strips(device).defines()), name};
}

}  // namespace

PointMarker::PointMarker(const Device& device, cl::CommandQueue queue)
    : device_(device),
      queue_(std::move(queue)),
      strips_(device),
      markAll_(pointKernel(device, "markAll")),
      markKept_(pointKernel(device, "markKept")) {}

std::shared_ptr<const PointMask> PointMarker::markAll(const MaskSource& source) {
    auto mask = takeMask(source.size);
    strips_.run(queue_, markAll_, source.size, source.luma, source.given, source.cut, mask->words,
                mask->pointsBefore, mask->stripCounts);
    return mask;
}

std::shared_ptr<const PointMask> PointMarker::markKept(const LabelMap& labels, PointSet set) {
    auto mask = takeMask(labels.size);
    strips_.run(queue_, markKept_, labels.size, cl_uint{set == PointSet::edge}, labels.mask,
                labels.edgesBefore, labels.runBlobs, mask->words, mask->pointsBefore, mask->stripCounts);
    return mask;
}

std::shared_ptr<PointMask> PointMarker::takeMask(Size size) {
    const auto make = [&] {
        return std::make_unique<PointMask>(
            PointMask{.size = size,
                      .words = device_.makeBuffer(Strips::words(size) * sizeof(cl_ulong)),
                      .pointsBefore = device_.makeBuffer(Strips::words(size) * sizeof(cl_uint)),
                      .stripCounts = device_.makeBuffer(strips_.count(size) * sizeof(cl_uint))});
    };
    return masks_.take([&](const PointMask& idle) { return idle.size == size; }, make);
}

PointScatter::PointScatter(const Device& device)
    : strips_(device),
      groupsPerStrip_(device.info().gpu ? 4 : 1),
      scatter_(pointKernel(device, "scatterPoints")) {}

void PointScatter::toHost(const cl::CommandQueue& queue, const PointCloud& cloud,
                          const ResultList<PointVertex>& list) {
    enqueue(queue, cloud, list.buffer(), list.capacity(), {});
}

void PointScatter::toDisplay(const cl::CommandQueue& queue, const PointCloud& cloud,
                             const cl::Buffer& vertices, const cl::Buffer& drawCommand) {
    enqueue(queue, cloud, vertices, static_cast<cl_uint>(cloud.mask->size.area()), drawCommand);
}

void PointScatter::enqueue(const cl::CommandQueue& queue, const PointCloud& cloud, const cl::Buffer& vertices,
                           cl_uint capacity, const cl::Buffer& drawCommand) {
    const PointMask& mask = *cloud.mask;
    const LabelMap unlabelled;
    const LabelMap& labels = cloud.labels ? *cloud.labels : unlabelled;
    const cl_uint limit = cloud.maxPoints > 0 ? static_cast<cl_uint>(cloud.maxPoints) : CL_UINT_MAX;
    strips_.runShared(queue, scatter_, mask.size, groupsPerStrip_, limit, mask.words, mask.pointsBefore,
                      mask.stripCounts, labels.mask, labels.edgesBefore, labels.runBlobs, vertices, capacity,
                      drawCommand);
}

}  // namespace blobscope
