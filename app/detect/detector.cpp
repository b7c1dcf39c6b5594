#include "detect/detector.hpp"

#include <utility>

#include "detect/blob_finder.hpp"
#include "detect/frame_uploader.hpp"
#include "detect/segmenter.hpp"

namespace blobscope {

class Detector::Chain {
public:
    explicit Chain(std::shared_ptr<Device> owner) : device(std::move(owner)) {}
    // After a failure, the device may still be reading the frame.
    ~Chain() { clFinish(queue()); }

    void label(const Segmentation& segmentation, const DetectNeeds& needs, Detection& out) {
        finder.find(picture, segmentation.mask, segmentation.inForce, needs, out);
        segmenter.inspect({}, out.inspection);
    }

    std::shared_ptr<Device> device;
    cl::CommandQueue queue = device->makeQueue();
    FrameUploader uploader{*device, queue};
    Segmenter segmenter{*device, queue};
    BlobFinder finder{*device, queue};
    Frame frame;
    DeviceFrame picture;
    Detection found;  // what learn() needs of the last detect()
    bool learningDue = false;
};

Detector::Detector(std::shared_ptr<Device> device) : chain_(std::make_unique<Chain>(std::move(device))) {}

Detector::~Detector() = default;

void Detector::start(std::span<const Frame> samples, const DetectSettings& settings) {
    chain_->frame = {};
    chain_->learningDue = false;
    chain_->segmenter.start(
        samples, settings, [this](const Frame& frame) { return chain_->uploader.upload(frame); },
        [this](const DeviceFrame& picture, const Segmentation& segmentation, Detection& out) {
            chain_->finder.find(picture, segmentation.mask, segmentation.inForce, {.runs = true}, out);
        });
    chain_->queue.finish();
}

bool Detector::wantsSamples(const DetectSettings& settings) {
    return Segmenter::wantsSamples(settings);
}

bool Detector::wantsColor(const DetectSettings& settings) {
    return settings.mode == Mode::automatic || settings.mode == Mode::background ||
           settings.mode == Mode::color;
}

void Detector::detect(const Frame& frame, const DetectSettings& settings, const DetectNeeds& needs,
                      Detection& out) {
    learn();
    Chain& chain = *chain_;
    // Commands that are still queued may read the last frame, so it is held until the wait for this one.
    const Frame lastFrame = std::exchange(chain.frame, frame);
    chain.picture = chain.uploader.upload(frame);
    const Segmentation& segmentation = chain.segmenter.segment(frame, chain.picture, settings);
    DetectNeeds withRuns = needs;
    withRuns.runs |= segmentation.needsRuns;
    chain.label(segmentation, withRuns, out);
    chain.found.blobs = out.blobs;
    chain.found.runs.clear();
    if (segmentation.needsRuns) chain.found.runs = out.runs;
    chain.learningDue = true;
    if (!needs.runs) out.runs.clear();
}

void Detector::learn() {
    Chain& chain = *chain_;
    if (std::exchange(chain.learningDue, false)) chain.segmenter.learn(chain.found.blobs, chain.found.runs);
}

void Detector::redetect(const DetectSettings& settings, const DetectNeeds& needs, Detection& out) {
    learn();
    if (chain_->frame) {
        chain_->label(chain_->segmenter.resegment(settings), needs, out);
    } else {
        out = {};
    }
}

Inspection Detector::inspect(const InspectionNeeds& needs) {
    Inspection inspection;
    if (chain_->frame) chain_->segmenter.inspect(needs, inspection);
    return inspection;
}

void Detector::setBackground(const Frame& picture) {
    learn();
    chain_->segmenter.setBackground(picture);
}

Frame Detector::background() {
    learn();
    return chain_->segmenter.background();
}

}  // namespace blobscope
