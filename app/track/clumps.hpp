#pragma once

#include <vector>

#include "track/merge_fit.hpp"
#include "track/track_step.hpp"

namespace blobscope {

// The subjects that a blob's size and outline plainly show it to be made of; none if it may be one.
std::vector<Member> findClump(std::uint32_t blob, MergeFit& mergeFit, const TrackStep& step);

}  // namespace blobscope
