#pragma once

#include <optional>
#include <string_view>

#include "detect/detection.hpp"
#include "settings/option.hpp"

namespace blobscope::ui {

// How a slider's length stands for numbers.
struct SliderScale {
    Range range;
    bool whole = false;

    // From 0 at the left end to 1 at the right.
    double positionOf(double value) const;
    // Rounded to the digits that a hand can mean.
    double valueAt(double position) const;
};

// A drag gives a number. A click lets the user type, and gives that text.
std::optional<Value> slider(std::string_view name, const SliderScale& scale, double value,
                            std::string_view shown, float width);

// The threshold as a line over the histogram that it cuts; the side that counts as a subject is lit.
std::optional<double> histogramSlider(std::string_view name, const Inspection& inspection, double threshold);

// With no more digits than a slider has room for.
std::string shortNumber(double value);

}  // namespace blobscope::ui
