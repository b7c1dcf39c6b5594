#pragma once

#include "track/appearance.hpp"
#include "track/running.hpp"

namespace blobscope {

// The size and proportions of a source's subjects, and how much they differ from one another.
class UsualShape {
public:
    // Takes the look of one of `subjects` that are each plainly a whole.
    void add(const Look& look, std::size_t subjects);

    // Whether enough subjects have mostly been in view at once to tell how much they differ.
    bool isOfMany() const { return crowdCredit_ > 0; }
    double area() const { return squared(size_); }
    double length() const { return size_ * std::sqrt(elongation_); }
    // Of a filled ellipse with the usual proportions.
    Axes solidAxes(double area) const;
    // The squared distance from the usual, in deviations.
    double oddness(const Look& look) const;

private:
    Recent<64> logSizes_;
    Recent<64> logElongations_;
    std::size_t added_ = 0;
    double crowdCredit_ = 0;
    double size_ = 0;
    double elongation_ = 1;
    double sizeDeviation_ = 1;  // of logarithms
    double elongationDeviation_ = 1;
};

}  // namespace blobscope
