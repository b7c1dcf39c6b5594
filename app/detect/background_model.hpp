#pragma once

#include <memory>

#include "detect/background_planes.hpp"
#include "detect/detection_mode.hpp"
#include "detect/known_subjects.hpp"

namespace blobscope {

// The scene without its subjects, and how noisy each place of it is; docs/architecture.md has the method.
// All that is known of places stays on the device. This class keeps what holds for the whole picture.
// One thread at a time.
class BackgroundModel {
public:
    // How a frame follows the one before it.
    enum class Succession { inOrder, farApart };

    // Knows nothing until it has learned a first frame.
    BackgroundModel(RowKernels& kernels, const FrameLayout& layout)
        : planes_(std::make_unique<BackgroundPlanes>(kernels, layout)) {}

    Size size() const { return planes_->layout().size(); }
    BackgroundPlanes& planes() { return *planes_; }

    // Fits the camera alone, or goes on to tell each cell's role. Both only enqueue.
    void locate(const Shot& shot, const DetectSettings& settings, Succession succession);
    void judge(const Shot& shot, const DetectSettings& settings, Succession succession = Succession::inOrder);
    // From the frame last judged, once the queue has finished.
    void learn(const Shot& shot, const DetectSettings& settings, Succession succession = Succession::inOrder);

    // The ground becomes this picture, as if it had been seen for long. Waits for the device.
    void adopt(const Shot& shot, const DetectSettings& settings);
    // For a model that samples have filled: frames in order follow, with about this noise.
    void expectNoise(float luma, float chroma);
    // Holds until the scene changes.
    void expectSubjects(KnownSubjects subjects) { memory_.known = subjects; }

    const CameraFit& camera() const { return memory_.camera; }
    // Of the usual subject, in lumas and as a share of the light; 0 before there has been one.
    double contrast() const { return memory_.contrast; }
    double relativeContrast() const { return memory_.relativeContrast; }
    double pixelNoise() const { return memory_.camera.lumaNoise * planes_->layout().cell; }

private:
    struct Memory {
        CameraFit camera;  // in the last frame learned
        Vec2 restingShift;
        double usualGain = 1;
        double usualLumaNoise = 0;
        double usualChromaNoise = 0;
        double contrast = 0;
        double relativeContrast = 0;
        KnownSubjects known;
        double age = 0;             // seconds of frames learned in order
        double unlearnedSteps = 0;  // since the last frame learned, as they count and as they passed
        double unlearnedSeconds = 0;
        bool trusted = false;  // the ground was given or primed, and is no mere first frame
        double sinceRebase = 0;
        double unexplainedFor = 0;
    };

    BackgroundRules rulesFor(const Shot& shot, const DetectSettings& settings, Succession succession) const;
    void startOver(const Shot& shot, const DetectSettings& settings, Succession succession);
    void followSubjects(const FrameReport& report, double unit, double seconds);
    void followCamera(const CameraFit& camera, const BackgroundRules& rules);
    void rebase();

    std::unique_ptr<BackgroundPlanes> planes_;
    Memory memory_;
};

}  // namespace blobscope
