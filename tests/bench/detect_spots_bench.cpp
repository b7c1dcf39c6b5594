// What weighted centres and parting at valleys add to the particles preset at 1080p: CSV in microseconds.

#include <fmt/core.h>

#include "bench/timing.hpp"
#include "compute/device.hpp"
#include "detect/detector.hpp"
#include "detect/footage.hpp"
#include "detect/spot_centers.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

constexpr Size fullHd{1920, 1080};

cv::Mat1f spotsInRows(int count) {
    const double pitch = std::sqrt(static_cast<double>(fullHd.area()) / count);
    cv::Mat1f picture(fullHd.height, fullHd.width, 60.0F);
    for (int row = 0; row < cvFloor(fullHd.height / pitch); ++row) {
        for (int column = 0; column < cvFloor(fullHd.width / pitch); ++column)
            picture(cvFloor((row + 0.5) * pitch), cvFloor((column + 0.5) * pitch)) += 1000;
    }
    cv::GaussianBlur(picture, picture, {}, 1.5);
    return footage::withNoise(picture, 2, 0);
}

void measure(const std::shared_ptr<Device>& device, std::string_view name, const cv::Mat1f& picture,
             DetectSettings settings) {
    const Frame frame = footage::frameOf(picture, device->frameAllocator());
    Detector detector(device);
    Detection found;
    const auto detect = [&] { detector.detect(frame, settings, {}, found); };
    settings.weightedCenters = false;
    const double parted = medianMicroseconds(detect);
    SpotCenters centers;
    const double weighting = medianMicroseconds([&] {
        std::vector<Blob> blobs = found.blobs;
        centers.refine(frame, settings.mode, blobs);
    });
    const std::size_t count = found.blobs.size();
    settings.valleyDepth = 0;
    fmt::print("{},{},{:.0f},{:.0f},{:.0f}\n", name, count, medianMicroseconds(detect), parted, weighting);
}

}  // namespace
}  // namespace blobscope

int main() {
    using namespace blobscope;
    const auto device = std::make_shared<Device>(chooseDevice(""));
    DetectSettings settings = withPreset({}, "particles").detect;
    settings.blur = 0.1;
    settings.minArea = 4;
    settings.polarity = Polarity::bright;
    settings.threshold = 8;
    fmt::print("picture,blobs,detection,with_parting,weighting_alone\n");
    for (const int count : {100, 1000, 10000}) measure(device, "spots", spotsInRows(count), settings);
    for (const double grain : {1.0, 4.0})
        measure(device, "noise", 128 + 20 * footage::texture(fullHd, grain, 0), settings);
}
