#pragma once

#include <array>
#include <span>

#include "core/blob.hpp"
#include "detect/lighting.hpp"
#include "detect/row_kernels.hpp"
#include "detect/signal.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

// The picture without its subjects, kept on the device. `unit` is the luma step that matters.
class BackgroundModel {
public:
    explicit BackgroundModel(RowKernels& kernels) : kernels_(kernels) {}
    ~BackgroundModel();

    Size size() const { return size_; }  // 0 by 0 until it has started
    void forget() { size_ = {}; }
    // 1, or up to 2 while it is little more than one frame, with all the flaws of that frame.
    double doubt() const { return 1 + 1 / (1 + 2 * age_ * age_); }

    // The median of pictures of one layout, in one light. If not `settled`, it may well hold subjects
    // and noise, and learns quickly at first.
    void start(std::span<const Frame> pictures, bool settled, float unit);

    // Measures the light in a new frame. `adapt` allows changes to the model, for a lamp or a new scene.
    // True if the frame may be noisier than those before.
    bool meet(const Frame& frame, bool adapt, float unit);
    void ignoreLight() { light_ = {}; }
    // Of the last frame met, until it is learned. Nothing is to be learned from one that is out of range.
    const Lighting& light() const { return light_; }

    Signal compare(const DeviceFrame& picture, Comparison comparison) const;
    Signal signal() const;

    // The frame and the lit background at places in a padded plane. Waits for the device.
    std::vector<Probe> probe(const Frame& frame, std::span<const int> places);

    // The frame becomes the background in and around the flagged blobs.
    void adopt(const DeviceFrame& picture, std::span<const Run> runs, const std::vector<bool>& flagged);

    // Takes on the measured light, and moves towards the frame where the mask shows no subject.
    void learn(const DeviceFrame& picture, const BitMask& mask, const DetectSettings& settings,
               double seconds);

    // A deep frame. Waits for the device.
    Frame picture() const;

private:
    using Reading = std::array<cl_float, 2>;  // the background, and the time that it has been covered

    void takeMedian(std::span<const Frame> pictures, const std::vector<float>& gains);
    Formula litFormula(Formula::Kind kind, const FrameLayout& layout) const;
    void enqueueProbes(const cl::Buffer& places, std::size_t count);
    void requestReadings();

    RowKernels& kernels_;
    Size size_;
    cl::Buffer values_;
    cl::Buffer covered_;
    cl::Buffer lightPlacesOnDevice_;
    cl::Buffer readingsOnDevice_;
    cl::Buffer scratch_;

    // The model at the places where light is measured. It is read after each change, without waiting.
    std::vector<int> lightPlaces_;
    std::vector<Reading> readings_;
    cl::Event readingsArrived_;

    Lighting light_;
    float dimming_ = 1;  // the model's share of the light that it had lately
    bool metFrame_ = false;
    float noise_ = 0;
    float unit_ = 1;
    double age_ = 0;  // seconds of learning; endless if it was settled from the start
};

}  // namespace blobscope
