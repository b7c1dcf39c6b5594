#pragma once

#include <functional>
#include <memory>
#include <span>

#include "detect/detection.hpp"
#include "detect/device_data.hpp"

namespace blobscope {

class Device;

struct Segmentation {
    DetectSettings inForce;  // mode, polarity, threshold and smallest area are never `auto`
    // Null if the mask is no more than luma cut at inForce's threshold, which the labeller does itself.
    // Valid until the next call. Holes are not filled yet.
    const BitMask* mask = nullptr;
    bool needsRuns = false;  // learn() wants this frame's runs
};

// From a frame to its bit mask, on the caller's queue. One thread at a time.
class Segmenter {
public:
    using Upload = std::function<DeviceFrame(const Frame&)>;
    // Gives the kept blobs and their runs.
    using Label = std::function<void(const DeviceFrame&, const Segmentation&, Detection&)>;

    Segmenter(const Device& device, const cl::CommandQueue& queue);
    ~Segmenter();

    // As in Detector. The samples are run through the whole chain, to learn what subjects look like.
    static bool wantsSamples(const DetectSettings& settings);
    void start(std::span<const Frame> samples, const DetectSettings& settings, const Upload& upload,
               const Label& label);

    // `picture` holds `frame`, or will by the order of the queue, and stays as it is until the next call.
    const Segmentation& segment(const Frame& frame, const DeviceFrame& picture,
                                const DetectSettings& settings);
    // The last frame again, learning nothing.
    const Segmentation& resegment(const DetectSettings& settings);

    // Of the last segmentation.
    void inspect(const InspectionNeeds& needs, Inspection& out);

    // Once after each segment(), with the blobs kept and, if it asked for them, their runs.
    void learn(std::span<const Blob> blobs, std::span<const Run> runs);

    // As in Detector.
    void setBackground(const Frame& picture);
    Frame background();

private:
    class Stages;
    std::unique_ptr<Stages> stages_;
};

}  // namespace blobscope
