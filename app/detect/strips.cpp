#include "detect/strips.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace blobscope {
namespace {

// The scan in kernels/lanes.cl works in rows of 16 lanes.
std::size_t lanesFor(const Device& device, int gpuLanes) {
    return device.info().gpu && device.largestGroup() >= 16 ? std::min(device.largestGroup(), gpuLanes) : 1;
}

// A slot takes two bytes of local memory, and has a 16-bit number. The tallies in kernels/parts.cl need fewer
// than 2^15 slots.
int stripSlotsFor(const Device& device, std::size_t lanes) {
    const cl_ulong otherUses = 256 + 5 * lanes;
    const cl_ulong fitting = (device.info().handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() - otherUses) / 2;
    return static_cast<int>(std::min<cl_ulong>(fitting, lanes == 1 ? 60 * 1024 : 18 * 1024));
}

}  // namespace

StripPlan::StripPlan(const Device& device, int gpuLanes)
    : lanes_(lanesFor(device, gpuLanes)),
      stripSlots_(stripSlotsFor(device, lanes_)),
      computeUnits_(static_cast<int>(device.info().handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>())) {}

std::string StripPlan::defines() const {
    return fmt::format("-D LANES={} -D STRIP_SLOTS={}u", lanes_, stripSlots_);
}

// Tall strips have few borders to join, but each compute unit should get as many as every other: a few strips
// left over for a last round would cost as much as a full one.
Strips StripPlan::forLabels(Size size) const {
    constexpr int fewestRows = 4;
    constexpr int mostRows = 32;
    const int fitting = std::min(mostRows, stripSlots_ / divideUp(size.width, 2));
    const int rounds = divideUp(size.height, fitting * computeUnits_);
    return {size, std::min(fitting, std::max(fewestRows, divideUp(size.height, rounds * computeUnits_)))};
}

// A GPU's lanes get one word each.
Strips StripPlan::forPoints(Size size) const {
    if (lanes_ == 1) return forLabels(size);
    return {size, std::max(1, static_cast<int>(lanes_) / divideUp(size.width, 64))};
}

}  // namespace blobscope
