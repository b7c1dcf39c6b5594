// Goal: one bit a pixel that says "subject", in whichever mode is set or suits the source.
// Method: each mode is a DetectionMode. This class gives it the frame's time and range of lumas, and adds
// what no mode decides: the choice among them, and the smallest area.

#include "detect/segmenter.hpp"

#include "core/error.hpp"
#include "detect/history.hpp"
#include "detect/luma_range.hpp"

namespace blobscope {
namespace {

void checkBackgroundSize(Size background, Size source) {
    if (background == source) return;
    throw Error("the background is {}x{}, but the picture is {}x{}; capture a new background",
                background.width, background.height, source.width, source.height);
}

}  // namespace

bool Segmenter::wantsSamples(const DetectSettings& settings) {
    return (settings.mode == Mode::automatic || settings.mode == Mode::background) &&
           settings.backgroundFile.empty();
}

void Segmenter::start(std::span<const Frame> samples, const DetectSettings& settings) {
    source_ = {.singlePicture = samples.size() == 1};
    for (const Mode mode : {Mode::level, Mode::background, Mode::local, Mode::color})
        modeFor(mode).prime({}, {}, settings);
    std::vector<Frame> alike(samples.begin(), samples.end());
    std::erase_if(alike, [&](const Frame& sample) { return sample.layout != samples.front().layout; });
    shot_ = {};
    for (const Frame& sample : alike) {
        shot_.picture = tools_.uploader.upload(sample);
        shot_.range = widenRange(shot_.picture, settings);
        if (!sample.layout.deep) break;
    }
    if (!alike.empty()) modeFor(chooseMode(settings)).prime(alike, shot_.range, settings);
}

void Segmenter::show(const Frame& frame, const DetectSettings& settings) {
    if (const auto given = std::exchange(source_.givenBackground, {}))
        checkBackgroundSize(*given, frame.layout.size);
    const bool first = source_.frameCount++ == 0;
    shot_.step = source_.clock.advanceTo(frame.time);
    source_.sinceHistory += shot_.step.seconds;
    shot_.historyDue = first || source_.sinceHistory >= historyPeriod;
    if (shot_.historyDue) source_.sinceHistory = 0;

    const bool newLayout =
        frame.layout.size != shot_.size() || frame.layout.deep != shot_.picture.layout.deep;
    if (newLayout) source_.deepRange.reset();
    shot_.picture = tools_.uploader.upload(frame);
    if (newLayout || shot_.historyDue) shot_.range = widenRange(shot_.picture, settings);
}

const Evidence& Segmenter::segment(const DetectSettings& settings) {
    DetectSettings withMode = settings;
    withMode.mode = chooseMode(settings);
    evidence_ = modeFor(withMode.mode).evidence(shot_, withMode);
    if (!settings.minArea) evidence_.inForce.minArea = source_.specks.minArea(evidence_, shot_.size());
    return evidence_;
}

void Segmenter::learn(std::span<const Blob> blobs) {
    modeFor(evidence_.inForce.mode).learn(shot_);
    if (learnsAreas()) learnAreas(blobs);
}

Inspection Segmenter::inspect(const InspectionNeeds& needs) {
    const DetectSettings& inForce = evidence_.inForce;
    Inspection out{
        .inForce = inForce,
        .thresholdIsPercent = inForce.mode == Mode::background && inForce.comparison == Comparison::ratio,
        .lumaRange = shot_.range};
    if (needs == InspectionNeeds{}) return out;
    const bool cutOnly = !needs.thumbnails && needs.stage == Stage::input;
    const StageSignals stages = modeFor(inForce.mode).stages(shot_, cutOnly);
    const BitMask& mask = evidence_.mask
                              ? *evidence_.mask
                              : tools_.masks.make(stages.cut, LevelMode::limitsOf(inForce), inForce);
    inspector_.inspect(lumaSignal(shot_.picture), stages, maskSignal(mask), needs, out);
    return out;
}

void Segmenter::setBackground(const Frame& picture) {
    if (source_.frameCount > 0) {
        checkBackgroundSize(picture.layout.size, shot_.size());
    } else {
        source_.givenBackground = picture.layout.size;
    }
    background_.setBackground(picture, shot_.range);
    source_.singlePicture = false;
}

DetectionMode& Segmenter::modeFor(Mode mode) {
    switch (mode) {
        case Mode::level: return level_;
        case Mode::local: return local_;
        case Mode::color: return color_;
        default: return background_;
    }
}

Mode Segmenter::chooseMode(const DetectSettings& settings) {
    if (settings.mode != Mode::automatic) return settings.mode;
    if (!source_.singlePicture) return Mode::background;
    const Survey luma = tools_.survey(lumaSignal(shot_.picture), settings);
    return LevelMode::suits(luma, shot_.range.unit()) ? Mode::level : Mode::local;
}

// Deep frames often use a small part of their range, and all that is counted in lumas has to follow that.
LumaRange Segmenter::widenRange(const DeviceFrame& picture, const DetectSettings& settings) {
    if (!picture.layout.deep) return {};
    const LumaRange now = tools_.survey(lumaSignal(picture), settings).extent();
    const LumaRange before = source_.deepRange.value_or(now);
    source_.deepRange = {std::min(before.black, now.black), std::max(before.white, now.white)};
    return rangeToShow(*source_.deepRange);
}

}  // namespace blobscope
