#include "detect/detector.hpp"

#include <utility>

#include "detect/blob_finder.hpp"
#include "detect/segmenter.hpp"
#include "detect/spot_centers.hpp"

namespace blobscope {

class Detector::Chain {
public:
    explicit Chain(std::shared_ptr<Device> owner) : device(std::move(owner)) {}
    // After a failure, the device may still be reading the frame.
    ~Chain() { clFinish(queue()); }

    void find(const DetectSettings& settings, const DetectNeeds& needs, Detection& out) {
        const Evidence& evidence = segmenter.segment(settings);
        finder.find(segmenter.picture(), evidence.mask, evidence.inForce, needs, out);
        if (frame && settings.weightedCenters) centers.refine(frame, evidence.inForce.mode, out.blobs);
    }

    std::shared_ptr<Device> device;
    cl::CommandQueue queue = device->makeQueue();
    Segmenter segmenter{*device, queue};
    BlobFinder finder{*device, queue};
    SpotCenters centers;
    Frame frame;
    std::vector<Blob> blobs;  // of the last detect() whose areas are learned
    bool learningDue = false;
};

Detector::Detector(std::shared_ptr<Device> device) : chain_(std::make_unique<Chain>(std::move(device))) {}

Detector::~Detector() = default;

void Detector::start(std::span<const Frame> samples, const DetectSettings& settings) {
    Chain& chain = *chain_;
    chain.queue.finish();
    chain.frame = {};
    chain.learningDue = false;
    chain.segmenter.start(samples, settings);
    // One sample tells how large subjects are, so that even a first or only frame is cleared of specks.
    if (!samples.empty() && !settings.minArea) {
        Detection found;
        chain.find(settings, {}, found);
        chain.segmenter.learnAreas(found.blobs);
    }
    chain.queue.finish();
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
    chain.segmenter.show(frame, settings);
    chain.find(settings, needs, out);
    if (chain.segmenter.learnsAreas()) chain.blobs = out.blobs;
    chain.learningDue = true;
}

void Detector::learn() {
    Chain& chain = *chain_;
    if (std::exchange(chain.learningDue, false)) chain.segmenter.learn(chain.blobs);
}

void Detector::redetect(const DetectSettings& settings, const DetectNeeds& needs, Detection& out) {
    learn();
    if (chain_->frame) {
        chain_->find(settings, needs, out);
    } else {
        out = {};
    }
}

Inspection Detector::inspect(const InspectionNeeds& needs) {
    return chain_->frame ? chain_->segmenter.inspect(needs) : Inspection();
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
