#include "detect/point_list.hpp"

namespace blobscope {
namespace {

// Small groups have the shortest scans.
constexpr int pointLanes = 128;

cl::Kernel pointKernel(const Device& device, const char* name) {
    return {device.program({"lanes.cl", "strips.cl", "points.cl"}, StripPlan(device, pointLanes).defines()),
            name};
}

}  // namespace

PointMarker::PointMarker(const Device& device, cl::CommandQueue queue)
    : device_(device),
      queue_(std::move(queue)),
      plan_(device, pointLanes),
      markAll_(pointKernel(device, "markAll")),
      markKept_(pointKernel(device, "markKept")) {}

std::shared_ptr<const PointMask> PointMarker::markAll(const MaskSource& source) {
    auto mask = takeMask(source.size);
    plan_.run(queue_, markAll_, mask->strips, source.luma, source.given, source.cut, mask->words,
              mask->pointsBefore, mask->stripCounts);
    return mask;
}

std::shared_ptr<const PointMask> PointMarker::markKept(const LabelMap& labels, PointSet set) {
    auto mask = takeMask(labels.size);
    plan_.run(queue_, markKept_, mask->strips, cl_uint{set == PointSet::edge}, labels.mask,
              labels.edgesBefore, labels.runBlobs, mask->words, mask->pointsBefore, mask->stripCounts);
    return mask;
}

std::shared_ptr<PointMask> PointMarker::takeMask(Size size) {
    const Strips strips = plan_.forPoints(size);
    const auto make = [&] {
        return std::make_unique<PointMask>(
            PointMask{.strips = strips,
                      .words = device_.makeBuffer(strips.words() * sizeof(cl_ulong)),
                      .pointsBefore = device_.makeBuffer(strips.words() * sizeof(cl_uint)),
                      .stripCounts = device_.makeBuffer(strips.count() * sizeof(cl_uint))});
    };
    return masks_.take([&](const PointMask& idle) { return idle.strips == strips; }, make);
}

PointScatter::PointScatter(const Device& device)
    : plan_(device, pointLanes),

      scatter_(pointKernel(device, "scatterPoints")) {}

void PointScatter::toHost(const cl::CommandQueue& queue, const PointCloud& cloud,
                          const ResultList<PointVertex>& list) {
    enqueue(queue, cloud, list.buffer(), list.capacity(), {});
}

void PointScatter::toDisplay(const cl::CommandQueue& queue, const PointCloud& cloud,
                             const cl::Buffer& vertices, const cl::Buffer& drawCommand) {
    enqueue(queue, cloud, vertices, static_cast<cl_uint>(cloud.mask->strips.size.area()), drawCommand);
}

void PointScatter::enqueue(const cl::CommandQueue& queue, const PointCloud& cloud, const cl::Buffer& vertices,
                           cl_uint capacity, const cl::Buffer& drawCommand) {
    const PointMask& mask = *cloud.mask;
    const LabelMap unlabelled;
    const LabelMap& labels = cloud.labels ? *cloud.labels : unlabelled;
    const cl_uint limit = cloud.maxPoints > 0 ? static_cast<cl_uint>(cloud.maxPoints) : CL_UINT_MAX;
    plan_.run(queue, scatter_, mask.strips, limit, mask.words, mask.pointsBefore, mask.stripCounts,
              labels.mask, labels.edgesBefore, labels.runBlobs, vertices, capacity, drawCommand);
}

}  // namespace blobscope
