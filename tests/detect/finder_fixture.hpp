#pragma once

#include <gtest/gtest.h>

#include "detect/blob_finder.hpp"
#include "detect/frame_uploader.hpp"
#include "detect/label_reference.hpp"
#include "detect/mask_patterns.hpp"

namespace blobscope {

// The parameter says whether the kernels take the shape that they have on a GPU. Both shapes run on the
// default device, so a machine without a GPU tests the code for one too.
class FinderFixture : public testing::TestWithParam<bool> {
public:
    // A GPU cannot work in the host's memory, as the CPU shape does.
    static std::vector<bool> shapes() {
        const bool cpu = chooseDevice("").handle.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU;
        return cpu ? std::vector{false, true} : std::vector{true};
    }

protected:
    static Device openInShape(bool gpu) {
        DeviceInfo info = chooseDevice("");
        info.gpu = gpu;
        return Device(info);
    }

    Frame frameOf(const cv::Mat1b& mask, bool deep = false) const {
        return patterns::darkOn(mask, device.frameAllocator(), deep);
    }

    Detection find(const Frame& frame, const DetectNeeds& needs = {.runs = true, .points = true}) {
        Detection found;
        finder.find(uploader.upload(frame), nullptr, settings, needs, found);
        return found;
    }

    std::string differenceFromReference(const cv::Mat1b& mask, bool deep = false) {
        const Frame frame = frameOf(mask, deep);
        return reference::firstDifference(find(frame), reference::label(mask, frame, settings));
    }

    Device device = openInShape(GetParam());
    cl::CommandQueue queue = device.makeQueue();
    FrameUploader uploader{device, queue};
    BlobFinder finder{device, queue};
    DetectSettings settings{.mode = Mode::level, .polarity = Polarity::dark, .threshold = 128};
};

}  // namespace blobscope
