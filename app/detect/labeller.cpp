#include "detect/labeller.hpp"

namespace blobscope {
namespace {

cl::Program labellingProgram(const Device& device, std::string_view kernels, const StripPlan& plan) {
    return device.program({"lanes.cl", "strips.cl", "runs.cl", "union_find.cl", "sums.cl", kernels},
                          plan.defines());
}

}  // namespace

Labeller::Labeller(const Device& device, cl::CommandQueue queue)
    : device_(device),
      queue_(std::move(queue)),
      widePlan_(device, 512),
      plan_(device, 256),
      program_(labellingProgram(device, "label.cl", plan_)),
      findParts_(labellingProgram(device, "parts.cl", widePlan_), "findParts") {}

MaskSource Labeller::fillHoles(const MaskSource& source, Connectivity connectivity) {
    // Where the foreground joins across corners, the background does not.
    MaskSource background = source;
    background.cut.invert ^= 1;
    connect(background, connectivity == Connectivity::four);
    const Scratch& s = scratch_;
    plan_.run(queue_, fillHoles_, s.strips, map_->mask, map_->edgesBefore, s.runParts, s.partParents, s.sums,
              s.filled);
    return {source.size, source.luma, s.filled, {.deep = source.cut.deep}};
}

Components Labeller::components(const MaskSource& source) {
    connect(source, true);
    return {map_->mask, map_->edgesBefore, scratch_.runParts, scratch_.partParents, scratch_.sums};
}

void Labeller::label(const MaskSource& source, const DetectSettings& settings) {
    connect(source, settings.connectivity == Connectivity::eight);
    const Scratch& s = scratch_;
    const cl_uint minArea = settings.minArea.value_or(0);
    const cl_uint maxArea = settings.maxArea > 0 ? settings.maxArea : CL_UINT_MAX;
    plan_.run(queue_, keepBlobs_, s.strips, minArea, maxArea, s.ends, s.partParents, s.sums, s.rootBlobs,
              s.keptRoots, s.keptCounts);
}

void Labeller::listBlobs(const ResultList<BlobSums>& list) {
    const Scratch& s = scratch_;
    plan_.run(queue_, listBlobs_, s.strips, s.sums, s.keptRoots, s.keptCounts, s.rootBlobs, list.buffer(),
              list.capacity());
}

std::shared_ptr<const LabelMap> Labeller::nameRuns() {
    const Scratch& s = scratch_;
    plan_.run(queue_, nameRuns_, s.strips, s.ends, s.runParts, s.partParents, s.rootBlobs, map_->runBlobs,
              s.runCounts);
    return map_;
}

void Labeller::listRuns(const ResultList<Run>& list) {
    const Scratch& s = scratch_;
    plan_.run(queue_, listRuns_, s.strips, s.ends, s.spans, map_->runBlobs, s.runCounts, list.buffer(),
              list.capacity());
}

void Labeller::connect(const MaskSource& source, bool diagonals) {
    prepare(source.size);
    const Scratch& s = scratch_;
    const cl_uint reach = diagonals;
    widePlan_.run(queue_, findParts_, s.strips, source.luma, source.given, source.cut, reach, map_->mask,
                  map_->edgesBefore, s.wordLuma, s.spans, s.runParts, s.partParents, s.sums, s.ends);
    // Pure noise has this many runs on both sides of a border.
    const std::size_t borderRuns = divideUp(source.size.width, 2);
    plan_.runShared(queue_, joinParts_, s.strips, borderRuns, reach, map_->mask, map_->edgesBefore, s.spans,
                    s.runParts, s.ends, s.partParents);
    plan_.run(queue_, mergeParts_, s.strips, s.ends, s.partParents, s.sums);
}

// Buffers are sized for a chessboard. On a CPU, the pages that no frame reaches cost nothing.
void Labeller::prepare(Size size) {
    const Strips strips = widePlan_.forLabels(size);
    const auto perWord = [&](std::size_t bytes) { return device_.makeBuffer(strips.words() * bytes); };
    const auto perSlot = [&](std::size_t bytes) { return device_.makeBuffer(strips.slots() * bytes); };
    const auto perStrip = [&](std::size_t bytes) { return device_.makeBuffer(strips.count() * bytes); };
    if (scratch_.strips != strips) {
        scratch_ = {};
        scratch_ = {.strips = strips,
                    .wordLuma = perWord(sizeof(cl_uint)),
                    .filled = perWord(sizeof(cl_ulong)),
                    .spans = perSlot(sizeof(cl_uint2)),
                    .runParts = perSlot(sizeof(cl_uint)),
                    .partParents = perSlot(sizeof(cl_uint)),
                    .sums = perSlot(sizeof(BlobSums)),
                    .rootBlobs = perSlot(sizeof(cl_uint)),
                    .keptRoots = perSlot(sizeof(cl_uint)),
                    .ends = perStrip(sizeof(cl_uint2)),
                    .keptCounts = perStrip(sizeof(cl_uint)),
                    .runCounts = perStrip(sizeof(cl_uint))};
    }
    map_.reset();
    map_ = maps_.take(
        [&](const LabelMap& idle) { return idle.size == size; },
        [&] {
            return std::make_unique<LabelMap>(LabelMap{size, perWord(sizeof(cl_ulong)),
                                                       perWord(sizeof(cl_uint)), perSlot(sizeof(cl_uint))});
        });
}

}  // namespace blobscope
