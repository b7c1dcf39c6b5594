#pragma once

#include <gtest/gtest.h>

#include "compute/device.hpp"
#include "detect/detector.hpp"
#include "detect/footage.hpp"

namespace blobscope {

// Plays pictures to a detector as a camera would.
class SceneFixture : public testing::Test {
protected:
    static constexpr Size size{256, 192};
    static constexpr double period = 0.1;

    Frame shoot(const cv::Mat1f& picture) {
        const cv::Mat1f luma = footage::withNoise(picture, noise, shots++);
        return chroma.empty() ? footage::frameOf(luma, device->frameAllocator(), deep)
                              : footage::frameOf(luma, chroma, device->frameAllocator());
    }

    // Shows the picture for that long, and at least once.
    void play(const cv::Mat1f& picture, double seconds = 0) {
        for (int i = 0; i < std::max(cvRound(seconds / period), 1); ++i) {
            Frame frame = shoot(picture);
            frame.time = now += fromSeconds(period);
            detector.detect(frame, settings, needs, found);
        }
    }

    void playSinglePicture(const cv::Mat1f& picture) {
        const Frame frame = shoot(picture);
        detector.start({&frame, 1}, settings);
        detector.detect(frame, settings, needs, found);
    }

    cv::Mat1f scene(const std::vector<footage::Disc>& discs) const { return footage::withDiscs(wall, discs); }
    DetectSettings inForce() { return detector.inspect({}).inForce; }

    // Exactly these, in raster order.
    testing::AssertionResult finds(const std::vector<footage::Disc>& discs) const {
        if (found.blobs.size() != discs.size())
            return testing::AssertionFailure() << found.blobs.size() << " blobs";
        for (std::size_t i = 0; i < discs.size(); ++i) {
            const Blob& blob = found.blobs[i];
            const Vec2 miss = blob.center - discs[i].center;
            if (dot(miss, miss) > 2 || std::abs(std::sqrt(blob.area / CV_PI) - discs[i].radius) > 1) {
                return testing::AssertionFailure()
                       << blob.area << " px at " << blob.center.x << "," << blob.center.y;
            }
        }
        return testing::AssertionSuccess();
    }

    std::shared_ptr<Device> device = std::make_shared<Device>(chooseDevice(""));
    Detector detector{device};
    DetectSettings settings;
    DetectNeeds needs;
    Detection found;
    cv::Mat1f wall = footage::wall(size);
    const footage::Disc left{{70, 80}};
    const footage::Disc right{{170, 110}};
    cv::Mat2f chroma;  // empty for grey frames
    double noise = 2;
    bool deep = false;
    int shots = 0;
    Time now{};
};

}  // namespace blobscope
