#pragma once

#include <vector>

#include "core/units.hpp"
#include "settings/outline_settings.hpp"

namespace blobscope {

// Finds the ends of what sticks out of a shape: fingers, a head, a tail. One thread at a time.
class TipFinder {
public:
    // `outer` runs clockwise. Where the edge of `picture` cuts a shape off, there is no tip.
    void find(const Polygon& outer, const OutlineSettings& settings, Size picture, std::vector<Vec2>& tips);

private:
    void sampleEvenly(const Polygon& outer, std::size_t count, double step);
    void weighSamples(std::size_t reach, double angle);
    Vec2 sampleAt(double position) const;

    std::vector<double> edgeLengths_;
    std::vector<Vec2> samples_;
    std::vector<double> sharpness_;
};

}  // namespace blobscope
