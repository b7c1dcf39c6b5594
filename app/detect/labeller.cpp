#include "detect/labeller.hpp"

namespace blobscope {

Labeller::Labeller(const Device& device, cl::CommandQueue queue)
    : device_(device),
      queue_(std::move(queue)),
      strips_(device),
      program_(
          device.program({"lanes.cl", "strips.cl", "runs.cl", "sums.cl", "label.cl"}, strips_.defines())) {}

MaskSource Labeller::fillHoles(const MaskSource& source, Connectivity connectivity) {
    // Where the foreground joins across corners, the background does not.
    MaskSource background = source;
    background.cut.invert = 1;
    label(background,
          {.connectivity = connectivity == Connectivity::eight ? Connectivity::four : Connectivity::eight});
    const Scratch& s = scratch_;
    strips_.run(queue_, fillHoles_, s.size, map_->mask, map_->edgesBefore, s.runParts, s.partParents, s.sums,
                s.filled);
    MaskSource filled = source;
    filled.given = s.filled;
    return filled;
}

void Labeller::label(const MaskSource& source, const DetectSettings& settings) {
    prepare(source.size);
    const Scratch& s = scratch_;
    const cl_uint reach = settings.connectivity == Connectivity::eight;
    limits_ = {{static_cast<cl_uint>(settings.minArea.value_or(0)),
                settings.maxArea > 0 ? static_cast<cl_uint>(settings.maxArea) : CL_UINT_MAX}};
    strips_.run(queue_, labelStrips_, s.size, source.luma, source.given, source.cut, reach, limits_,
                map_->mask, map_->edgesBefore, s.wordLuma, s.spans, s.runParents, s.runParts, s.partParents,
                s.sums, s.ends, s.keptCounts);
    strips_.run(queue_, joinStrips_, s.size, reach, map_->mask, map_->edgesBefore, s.spans, s.runParts,
                s.ends, s.partParents);
    strips_.run(queue_, mergeParts_, s.size, limits_, s.ends, s.partParents, s.sums, s.keptCounts);
}

// The runs' parents have done their work, so their buffer takes the parts' blob numbers.
void Labeller::listBlobs(const ResultList<BlobSums>& list) {
    const Scratch& s = scratch_;
    strips_.run(queue_, listBlobs_, s.size, limits_, s.ends, s.partParents, s.sums, s.keptCounts,
                s.runParents, list.buffer(), list.capacity());
}

std::shared_ptr<const LabelMap> Labeller::nameRuns() {
    const Scratch& s = scratch_;
    strips_.run(queue_, nameRuns_, s.size, s.ends, s.runParts, s.partParents, s.runParents, map_->runBlobs,
                s.runCounts);
    return map_;
}

void Labeller::listRuns(const ResultList<Run>& list) {
    const Scratch& s = scratch_;
    strips_.run(queue_, listRuns_, s.size, s.ends, s.spans, map_->runBlobs, s.runCounts, list.buffer(),
                list.capacity());
}

// Buffers are sized for a chessboard. On a CPU, the pages that no frame reaches cost nothing.
void Labeller::prepare(Size size) {
    const auto perWord = [&](std::size_t bytes) { return device_.makeBuffer(Strips::words(size) * bytes); };
    const auto perSlot = [&](std::size_t bytes) { return device_.makeBuffer(strips_.slots(size) * bytes); };
    const auto perStrip = [&](std::size_t bytes) { return device_.makeBuffer(strips_.count(size) * bytes); };
    if (scratch_.size != size) {
        scratch_ = {};
        scratch_ = {.size = size,
                    .wordLuma = perWord(sizeof(cl_uint)),
                    .filled = perWord(sizeof(cl_ulong)),
                    .spans = perSlot(sizeof(cl_uint2)),
                    .runParents = perSlot(sizeof(cl_uint)),
                    .runParts = perSlot(sizeof(cl_uint)),
                    .partParents = perSlot(sizeof(cl_uint)),
                    .sums = perSlot(sizeof(BlobSums)),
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
