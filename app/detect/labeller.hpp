#pragma once

#include <memory>

#include "compute/result_list.hpp"
#include "core/recycler.hpp"
#include "detect/blob_sums.hpp"
#include "detect/mask_source.hpp"
#include "detect/strips.hpp"

namespace blobscope {

// All that it takes to find a pixel's blob on the device, in the place of a label image.
struct LabelMap {
    Size size;
    cl::Buffer mask;
    cl::Buffer edgesBefore;
    cl::Buffer runBlobs;
};

// What a kernel needs to find a pixel's component and its sums, before any is numbered.
struct Components {  // NOLINT(bugprone-exception-escape)
    cl::Buffer mask, edgesBefore, runParts, partParents, sums;
};

// Connected components; see kernels/label.cl. Every call only enqueues, and builds on the one above it.
// One thread at a time.
class Labeller {
public:
    Labeller(const Device& device, cl::CommandQueue queue);

    // The source with its holes filled, valid until the next call of this.
    MaskSource fillHoles(const MaskSource& source, Connectivity connectivity);

    // Valid until the next call of anything.
    Components components(const MaskSource& source);

    // Takes the connectivity and the area limits from the settings.
    void label(const MaskSource& source, const DetectSettings& settings);
    void listBlobs(const ResultList<BlobSums>& list);
    // No later frame touches the map while it is held.
    std::shared_ptr<const LabelMap> nameRuns();
    void listRuns(const ResultList<Run>& list);

private:
    struct Scratch {  // NOLINT(bugprone-exception-escape)
        Strips strips;
        cl::Buffer wordLuma, filled;
        cl::Buffer spans, runParts;
        cl::Buffer partParents, sums, rootBlobs, keptRoots;
        cl::Buffer ends, keptCounts, runCounts;
    };

    void prepare(Size size);
    void connect(const MaskSource& source, bool diagonals);

    const Device& device_;
    cl::CommandQueue queue_;
    StripPlan widePlan_;  // for findParts, whose lanes have the most to do
    StripPlan plan_;
    cl::Program program_;
    cl::Kernel findParts_;
    cl::Kernel joinParts_{program_, "joinParts"};
    cl::Kernel mergeParts_{program_, "mergeParts"};
    cl::Kernel keepBlobs_{program_, "keepBlobs"};
    cl::Kernel listBlobs_{program_, "listBlobs"};
    cl::Kernel nameRuns_{program_, "nameRuns"};
    cl::Kernel listRuns_{program_, "listRuns"};
    cl::Kernel fillHoles_{program_, "fillHoles"};
    Scratch scratch_;
    Recycler<LabelMap> maps_;
    std::shared_ptr<LabelMap> map_;
};

}  // namespace blobscope
