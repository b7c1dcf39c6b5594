#pragma once

#include <memory>
#include <span>

#include "detect/detection.hpp"

namespace blobscope {

class Device;

// The kernel sequence from a frame to its blobs and points. One thread at a time.
class Detector {
public:
    explicit Detector(std::shared_ptr<Device> device);
    ~Detector();

    // Forgets all that was learned, for a new source. `samples` are frames from all over it: none if it
    // cannot be read ahead or wantsSamples() is false, and one if it is a single picture.
    void start(std::span<const Frame> samples, const DetectSettings& settings);
    static bool wantsSamples(const DetectSettings& settings);
    // Whether frames and background pictures should come with their chroma.
    static bool wantsColor(const DetectSettings& settings);

    // Finds the frame's blobs. Time may jump, and the size may change.
    void detect(const Frame& frame, const DetectSettings& settings, const DetectNeeds& needs, Detection& out);

    // Learns from the last detect(), once. It belongs after the outputs have their results. If it is left
    // out, the next call that needs it makes it first.
    void learn();

    // The last frame again, learning nothing.
    void redetect(const DetectSettings& settings, const DetectNeeds& needs, Detection& out);

    // Of the last detection. It waits for the device, so it belongs after the outputs have their results.
    Inspection inspect(const InspectionNeeds& needs);

    // The background becomes this picture; throws an Error if its size does not fit.
    void setBackground(const Frame& picture);
    // Empty if there is none.
    Frame background();

private:
    class Chain;
    std::unique_ptr<Chain> chain_;
};

}  // namespace blobscope
