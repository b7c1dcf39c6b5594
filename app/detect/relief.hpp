#pragma once

#include <functional>
#include <vector>

#include "detect/blob_finder.hpp"
#include "detect/detection_mode.hpp"
#include "detect/smooth_ground.hpp"

namespace blobscope {

// A connected part of a picture that stands out from its smooth ground.
struct Thing {
    Box box;
    int area = 0;
    double contrast = 0;  // in lumas, and positive on either side
    std::vector<Run> runs;
};

// The least contrast of a thing, in deviations of the ground's pixels.
constexpr double faintContrast = 4;

// How far each pixel of a picture stands out from its smooth ground on one side. One thread at a time.
class Relief {
public:
    // `side` is -1 for dark things and 1 for bright ones. A thing's soft edge is `margin` pixels wide.
    Relief(const Frame& picture, const SmoothGround& ground, int side, ModeTools& tools, BlobFinder& finder,
           int margin);

    // Takes out the things that pass the test, the strong ones first. Waits for the device.
    void takeWhere(const std::function<bool(const Thing&)>& test);

    // Halos and shadows aside.
    const std::vector<Thing>& taken() const { return taken_; }
    // 1 for each pixel of the row that was taken, soft edges included.
    std::span<const std::uint8_t> takenInRow(int y) const;

private:
    std::vector<Thing> thingsOf(double contrast);
    void flatten(const Run& run);

    Frame heights_;
    double faint_;
    int margin_;
    ModeTools& tools_;
    BlobFinder& finder_;
    std::vector<Thing> taken_;
    std::vector<std::uint8_t> takenPixels_;
};

}  // namespace blobscope
