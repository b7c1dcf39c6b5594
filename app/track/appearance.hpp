#pragma once

#include <array>

#include "track/shape.hpp"

namespace blobscope {

// What tells subjects apart, whichever way they are turned.
struct Look {
    explicit Look(const Blob& blob);

    double size() const { return traits[0]; }  // the root of the area
    Axes axes() const { return {traits[1], traits[2]}; }
    double luma() const { return traits[3]; }

    // Whether it could be the same shape, nearer or further away.
    bool hasProportionsOf(const Look& other) const;

    std::array<double, 4> traits;
};

// A subject's usual look, and how much each trait of it varies: a rigid shape is held to a few percent,
// a walker's is not.
class Appearance {
public:
    explicit Appearance(const Look& first);

    // `weight` is 1 for a clear view. It remembers about `memory` sightings.
    void learn(const Look& look, double weight, double memory);

    // 1 for the usual look, falling towards 0.
    double likeness(const Look& look) const;

    const Look& usual() const { return usual_; }
    Axes solidAxes() const { return blobscope::solidAxes(usual_.axes(), area()); }
    double area() const { return squared(usual_.size()); }

private:
    Look usual_;
    std::array<double, 4> variances_;
    double sightings_ = 1;
};

}  // namespace blobscope
