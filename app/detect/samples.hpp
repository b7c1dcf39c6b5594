#pragma once

#include <optional>
#include <span>
#include <vector>

#include "detect/survey.hpp"

namespace blobscope {

// Those of a file's samples that a background is made from: evenly spread, of one layout, and not in the
// dark.
std::vector<Frame> usableSamples(std::span<const Frame> samples);

// A background of one luma, but for things that stand out clearly on one side. No sample need show what
// lies behind those, so a subject that is slow or still can be taken out.
class PlainGround {
public:
    // From surveys of the background and of a frame. `unit` is the luma step that matters.
    static std::optional<PlainGround> find(const Survey& background, const Survey& frame, Polarity side,
                                           double unit);

    // What finds the things in the background.
    DetectSettings cut() const;
    // The ground alone.
    Frame picture(Size size) const;

    // A flag for each of the things. Subjects bare a part of their place in some sample. The others are
    // scenery, unless the whole file is `still`: then whatever is compact and lies free is a subject.
    std::vector<bool> findSubjects(const Detection& things, const Frame& background,
                                   std::span<const Frame> samples, bool still) const;

private:
    PlainGround(double luma, double contrast) : luma_(luma), contrast_(contrast) {}

    double luma_;
    double contrast_;  // negative for dark things
};

// Whether a frame's difference from the background is well above its noise anywhere.
bool showsMovement(const Survey& difference, double unit);

}  // namespace blobscope
