#pragma once

#include "detect/tuned_mode.hpp"

namespace blobscope {

// Compares each pixel with the mean of its neighbourhood.
class LocalMode final : public TunedMode {
public:
    using TunedMode::TunedMode;

    Evidence evidence(const Shot& shot, const DetectSettings& settings) override;
};

}  // namespace blobscope
