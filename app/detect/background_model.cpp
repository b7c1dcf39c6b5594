#include "detect/background_model.hpp"

#include <limits>

namespace blobscope {
namespace {

// All times here are in the seconds of the SceneClock. These two stand for `auto`.
constexpr double usualAdaptSeconds = 10;
constexpr double usualHoldSeconds = 600;

// What a frame counts for in learning: one after a stall tells no more than any other.
constexpr double shortestStep = 1.0 / 120;
constexpr double longestStep = 0.2;

// Once the model is a second old it learns this often, which saves time and loses nothing.
constexpr double learningPeriod = 0.09;
constexpr double rebaseSeconds = 60;

// A frame shows another scene if its calm parts are this many times noisier than usual, or if it has this
// many times the light in which the ground was learned. It becomes the ground if that lasts, so a flash or a
// damaged frame does no harm.
constexpr double sceneChangeNoise = 4;
constexpr double sceneChangeGain = 8;
constexpr double sceneChangeSeconds = 0.5;

// The usual contrast rises quickly, so that a first subject's shadow is soon told from it, and outlasts a
// subject's absence.
constexpr double contrastRiseSeconds = 0.3;
constexpr double contrastFallSeconds = 5;
constexpr double contrastMemorySeconds = 60;

// The seconds of frames that a given picture counts for, and that samples count for as to noise.
constexpr float givenSupportSeconds = 5;
constexpr double primedAge = 0.1;

double shareOf(double seconds, double timeConstant) {
    return seconds / (seconds + timeConstant);
}

// A time that the user gives is in the source's seconds.
double sceneSeconds(std::optional<double> given, double usual, const Shot& shot) {
    return given ? *given * shot.step.pace : usual;
}

cl_int heuristicsOf(const DetectSettings& settings, BackgroundModel::Succession succession) {
    cl_int bits = ~0;
    const auto leaveOut = [&](std::initializer_list<Heuristic> heuristics) {
        for (const Heuristic heuristic : heuristics) bits &= ~(1 << static_cast<int>(heuristic));
    };
    for (const Heuristic heuristic : settings.without) leaveOut({heuristic});
    if (succession == BackgroundModel::Succession::farApart) {
        leaveOut({Heuristic::lamps, Heuristic::flicker});
    } else if (settings.freezeBackground) {
        leaveOut({Heuristic::exposure, Heuristic::whiteBalance, Heuristic::flicker, Heuristic::stabilisation,
                  Heuristic::ghosts, Heuristic::lamps, Heuristic::sceneChange});
    }
    return bits;
}

}  // namespace

BackgroundRules BackgroundModel::rulesFor(const Shot& shot, const DetectSettings& settings,
                                          Succession succession) const {
    const auto real = [](double value) { return static_cast<cl_float>(value); };
    const bool farApart = succession == Succession::farApart;
    // The first frame has nothing to differ from, so only the second tells the noise.
    const double strange = memory_.usualLumaNoise > 0 ? sceneChangeNoise : 1e9;
    const double holdTime = sceneSeconds(settings.holdTime, usualHoldSeconds, shot);
    return {
        .last = memory_.camera,
        .strangeGain = real(farApart ? 1e9 : sceneChangeGain * memory_.usualGain),
        .strangeLumaNoise = real(strange * (memory_.usualLumaNoise + 1.5 * shot.range.unit())),
        .strangeChromaNoise = real(strange * (memory_.usualChromaNoise + 1)),
        .usualLumaNoise = real(memory_.usualLumaNoise),
        .restingShiftX = real(memory_.restingShift.x),
        .restingShiftY = real(memory_.restingShift.y),
        .contrast = real(memory_.contrast),
        .relativeContrast = real(memory_.relativeContrast),
        .faintestContrast = real(memory_.known.faintestContrast),
        .roundRadius = settings.without.contains(Heuristic::necks) ? 0 : real(memory_.known.roundRadius),
        .seconds = real(memory_.unlearnedSteps + std::clamp(shot.step.seconds, shortestStep, longestStep)),
        .elapsed = real(memory_.unlearnedSeconds + shot.step.seconds),
        .age = real(memory_.age),
        .black = real(shot.range.black),
        .unit = real(shot.range.unit()),
        .noiseMargin = real(settings.noiseMargin),
        .contrastShare = real(settings.contrastShare / 100),
        .adaptTime = real(sceneSeconds(settings.adaptTime, usualAdaptSeconds, shot)),
        .holdTime = holdTime > 0 && !farApart ? real(holdTime) : std::numeric_limits<cl_float>::max(),
        .threshold = real(settings.threshold.value_or(-1)),
        .byRatio =
            settings.comparison == Comparison::ratio && (settings.threshold || settings.spotRadius > 0),
        .dropsShadows = settings.castShadows == CastShadows::drop,
        .frozen = settings.freezeBackground && !farApart,
        .heuristics = heuristicsOf(settings, succession),
        .side = (settings.polarity == Polarity::bright) - (settings.polarity == Polarity::dark),
        .rehearsal = farApart};
}

void BackgroundModel::locate(const Shot& shot, const DetectSettings& settings, Succession succession) {
    planes_->lookOnlyAt(settings.include, settings.exclude);
    planes_->fitCamera(shot.picture, rulesFor(shot, settings, succession));
}

void BackgroundModel::judge(const Shot& shot, const DetectSettings& settings, Succession succession) {
    locate(shot, settings, succession);
    planes_->judgeCells();
    planes_->fetchReport();
}

void BackgroundModel::learn(const Shot& shot, const DetectSettings& settings, Succession succession) {
    const FrameReport report = planes_->report();
    BackgroundRules rules = rulesFor(shot, settings, succession);
    const CameraFit& camera = report.camera;
    if (succession == Succession::farApart) {
        if (camera.verdict != CameraFit::explained) return;
        planes_->learn(rules, camera);
        memory_.camera = camera;
        memory_.restingShift = {camera.shiftX, camera.shiftY};
        return followSubjects(report, rules.unit, contrastRiseSeconds);
    }
    // The next fit starts from the last frame learned, so a camera in motion needs every frame.
    const bool moved = camera.shiftX != memory_.camera.shiftX || camera.shiftY != memory_.camera.shiftY;
    const bool due = moved || rules.seconds >= std::min(learningPeriod, memory_.age / 10);
    memory_.unlearnedSteps = due ? 0 : rules.seconds;
    memory_.unlearnedSeconds = due ? 0 : rules.elapsed;
    if (!due) return;
    if (camera.verdict != CameraFit::explained) {
        memory_.unexplainedFor += rules.seconds;
        if (memory_.unexplainedFor <
            (memory_.trusted ? sceneChangeSeconds : std::min(sceneChangeSeconds, memory_.age)))
            return;
        if (camera.verdict == CameraFit::strange) return startOver(shot, settings, succession);
        // The ground is still there behind a lasting glare, and dark subjects show against that.
        memory_.camera.gain = camera.gain;
        memory_.camera.offset = camera.offset;
        memory_.unexplainedFor = 0;
        return;
    }

    memory_.unexplainedFor = 0;
    // A dark frame says little of the ground, which so outlasts a spell with the lights off.
    const double light = std::min(camera.gain / memory_.usualGain, 1.0);
    rules.trust = static_cast<cl_float>(light * light);
    planes_->learn(rules, camera);
    followSubjects(report, rules.unit, rules.seconds);
    followCamera(camera, rules);
    memory_.age += rules.seconds;
    memory_.sinceRebase += rules.seconds;
    if (memory_.sinceRebase >= rebaseSeconds && light > 0.9) rebase();
}

void BackgroundModel::rebase() {
    CameraFit& camera = memory_.camera;
    planes_->rebase(camera);
    memory_.usualGain /= camera.gain;
    memory_.sinceRebase = 0;
    camera.gain = 1;
    camera.offset = camera.blueCast = camera.redCast = 0;
}

void BackgroundModel::startOver(const Shot& shot, const DetectSettings& settings, Succession succession) {
    planes_->forget();
    memory_ = {};
    judge(shot, settings, succession);
    planes_->learn(rulesFor(shot, settings, succession), memory_.camera);
}

void BackgroundModel::adopt(const Shot& shot, const DetectSettings& settings) {
    startOver(shot, settings, Succession::farApart);
    planes_->setSupport(givenSupportSeconds);
    memory_.trusted = true;
}

void BackgroundModel::expectNoise(float luma, float chroma) {
    memory_.usualLumaNoise = luma;
    memory_.usualChromaNoise = chroma;
    memory_.usualGain = memory_.camera.gain;
    memory_.age = primedAge;
}

void BackgroundModel::followSubjects(const FrameReport& report, double unit, double seconds) {
    const double contrast = report.contrast * unit;
    const double timeConstant = contrast == 0                 ? contrastMemorySeconds
                                : memory_.contrast == 0       ? 0
                                : contrast > memory_.contrast ? contrastRiseSeconds
                                                              : contrastFallSeconds;
    const double share = shareOf(seconds, timeConstant);
    memory_.contrast = std::lerp(memory_.contrast, contrast, share);
    memory_.relativeContrast = std::lerp(memory_.relativeContrast, report.relativeContrast, share);
}

void BackgroundModel::followCamera(const CameraFit& camera, const BackgroundRules& rules) {
    memory_.camera = camera;
    const double share = shareOf(rules.seconds * rules.trust, std::min<double>(memory_.age, rules.adaptTime));
    const bool firstNoise = memory_.usualLumaNoise == 0;
    memory_.usualGain = std::lerp(memory_.usualGain, double{camera.gain}, share);
    memory_.usualLumaNoise =
        std::lerp(memory_.usualLumaNoise, double{camera.lumaNoise}, firstNoise ? 1 : share);
    memory_.usualChromaNoise =
        std::lerp(memory_.usualChromaNoise, double{camera.chromaNoise}, firstNoise ? 1 : share);
    memory_.restingShift =
        memory_.restingShift + (Vec2{camera.shiftX, camera.shiftY} - memory_.restingShift) * share;
    if (rules.frozen) return;
    // The ground learns frames at the nearest whole shift, so a fraction fades as the old ground does.
    for (cl_float* shift : {&memory_.camera.shiftX, &memory_.camera.shiftY}) {
        const float fraction = *shift - std::round(*shift);
        *shift -= std::abs(fraction) < 0.05F ? fraction : static_cast<float>(share) * fraction;
    }
}

}  // namespace blobscope
