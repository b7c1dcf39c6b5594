#include "detect/segmenter.hpp"

#include <tuple>

#include "core/error.hpp"
#include "detect/auto_tuner.hpp"
#include "detect/background_model.hpp"
#include "detect/ghosts.hpp"
#include "detect/inspector.hpp"
#include "detect/luma_range.hpp"
#include "detect/mask_maker.hpp"
#include "detect/samples.hpp"
#include "detect/signal_filters.hpp"

namespace blobscope {
namespace {

// Work that waits for the device is done this often: surveys of the difference, and the hunt for ghosts.
constexpr double reviewSeconds = 0.15;

// What has been learned about one signal says nothing about another.
bool sameSignal(const DetectSettings& a, const DetectSettings& b) {
    const auto recipe = [](const DetectSettings& s) {
        return std::tie(s.mode, s.comparison, s.color, s.radius, s.blur, s.spotRadius, s.include, s.exclude);
    };
    return recipe(a) == recipe(b) && AutoTuner::needsSurvey(a) == AutoTuner::needsSurvey(b);
}

void checkBackgroundSize(Size background, Size source) {
    if (background == source) return;
    throw Error("the background is {}x{}, but the picture is {}x{}; capture a new background",
                background.width, background.height, source.width, source.height);
}

}  // namespace

class Segmenter::Stages {
public:
    Stages(const Device& device, const cl::CommandQueue& queue) : kernels_(device, queue) {}

    void start(std::span<const Frame> samples, const DetectSettings& settings, const Upload& upload,
               const Label& label) {
        source_ = {.singlePicture = samples.size() == 1};
        model_.forget();
        const std::vector<Frame> usable = usableSamples(samples);
        if (usable.empty()) return;
        show(usable.front(), upload(usable.front()), settings);
        if (wish_.mode == Mode::background) {
            // The median of two pictures would be neither, but the brighter parts of both.
            model_.start(std::span(usable).first(usable.size() == 2 ? 1 : usable.size()), true, unit());
            // A ghost is on the other side from its subject.
            if (settings.polarity != Polarity::bright) clearGhosts(usable, Polarity::bright, upload, label);
            if (settings.polarity != Polarity::dark) clearGhosts(usable, Polarity::dark, upload, label);
            for (const Polarity side : {Polarity::dark, Polarity::bright})
                clearPlainGround(usable, side, upload, label);
        }
        studySubjects(usable, upload, label);
        source_.frame = {};
    }

    const Segmentation& segment(const Frame& frame, const DeviceFrame& picture,
                                const DetectSettings& settings) {
        if (const Frame given = std::exchange(source_.givenBackground, {})) {
            checkBackgroundSize(given.layout.size, frame.layout.size);
        }
        advanceTime(frame);
        show(frame, picture, settings);
        bool surveyDue = reviewDue_ || source_.surprised || wish_.mode != Mode::background;
        if (!source_.tunedFor || !sameSignal(*source_.tunedFor, wish_)) {
            source_.tuner = {};
            source_.tunedFor = wish_;
            surveyDue = true;
        }
        if (wish_.mode == Mode::background && !startModelIfMissing()) {
            surveyDue |= model_.meet(frame, !wish_.freezeBackground, unit());
            if (wish_.freezeBackground) model_.ignoreLight();
            if (model_.light().newScene) source_.tuner = {};
        }
        // A frame that is black or burnt out leaves no trace in what is known of the subjects.
        std::optional<AutoTuner> passing;
        AutoTuner& tuner = outOfRange() ? passing.emplace(source_.tuner) : source_.tuner;
        if (wish_.mode == Mode::background && !inPercent()) tuner.rescale(model_.light().gain);
        cut(tuner, surveyDue || model_.light().newScene);
        result_.needsRuns = learnsBackground() && source_.ghosts.wantsLook(reviewDue_);
        return result_;
    }

    const Segmentation& resegment(const DetectSettings& settings) {
        // Without samples a single picture shows itself only by never being followed.
        wish_ = withMode(settings, source_.frameCount == 1 && model_.size() == Size{});
        if (wish_.mode == Mode::background) startModelIfMissing();
        const bool tuned = source_.tunedFor && sameSignal(*source_.tunedFor, wish_);
        AutoTuner tuner = tuned ? source_.tuner : AutoTuner();
        cut(tuner, !tuned);
        return result_;
    }

    void learn(std::span<const Blob> blobs, std::span<const Run> runs) {
        if (outOfRange()) return;
        source_.surprised = !source_.surprised && !blobs.empty() && !source_.tuner.seesAnything();
        if (reviewDue_ && AutoTuner::needsSurvey(wish_)) source_.tuner.remember(blobs);
        if (!learnsBackground()) return;
        source_.ghosts.watch(blobs, size(), elapsed_);
        if (result_.needsRuns) {
            const double faint = inPercent() ? 0 : 1.7 * result_.inForce.threshold.value_or(0);
            model_.adopt(picture_, runs, source_.ghosts.findFaults(blobs, runs, size(), faint, prober()));
        }
        // Ghosts on an overlooked side are in no blob, so they must fade as they do under a given polarity.
        model_.learn(picture_, *result_.mask, source_.tuner.overlooksSide() ? result_.inForce : wish_,
                     elapsed_);
    }

    void inspect(const InspectionNeeds& needs, Inspection& out) {
        const DetectSettings& inForce = result_.inForce;
        out = {.inForce = inForce, .thresholdIsPercent = inPercent(), .lumaRange = lumaRange()};
        if (needs == InspectionNeeds{}) return;

        const BitMask& mask =
            result_.mask ? *result_.mask : masks_.make(signal_, inForce, source_.tuner.ground());
        inspector_.inspect({lumaSignal(picture_), model_.signal(), signal_, maskSignal(mask)}, needs, out);
    }

    void setBackground(const Frame& picture) {
        if (source_.frame) checkBackgroundSize(picture.layout.size, size());
        model_.start({&picture, 1}, true, unit());
        source_.singlePicture = false;
        source_.tunedFor.reset();
        if (!source_.frame) source_.givenBackground = picture;
    }

    Frame background() const { return model_.size() == Size{} ? Frame{} : model_.picture(); }

private:
    // All that a new source makes void.
    struct SourceState {
        bool singlePicture = false;
        Frame frame;
        Frame givenBackground;  // until a frame shows whether it fits
        std::int64_t frameCount = 0;
        double sinceReview = 0;
        bool surprised = false;  // by blobs that the last survey did not see

        std::optional<LumaRange> deepRange;
        std::optional<DetectSettings> tunedFor;
        AutoTuner tuner;
        GhostFinder ghosts;
    };

    Size size() const { return picture_.layout.size; }
    bool learnsBackground() const { return wish_.mode == Mode::background && !wish_.freezeBackground; }
    bool outOfRange() const { return wish_.mode == Mode::background && model_.light().outOfRange; }
    bool inPercent() const { return wish_.mode == Mode::background && wish_.comparison == Comparison::ratio; }
    float unit() const { return static_cast<float>((lumaRange().white - lumaRange().black) / 255); }

    LumaRange lumaRange() const { return rangeToShow(source_.deepRange.value_or(LumaRange{})); }

    GhostFinder::Prober prober() {
        return [this](std::span<const int> places) { return model_.probe(source_.frame, places); };
    }

    Survey survey(const Signal& signal) { return surveyor_.survey(signal, masks_.region(wish_, size())); }

    // A seek counts as a moment, not as the time that it skips.
    void advanceTime(const Frame& frame) {
        const Time step = source_.frame ? frame.time - source_.frame.time : Time{};
        elapsed_ = std::clamp(toSeconds(step), 1e-6, 2.0);
        source_.sinceReview += elapsed_;
        reviewDue_ = source_.frameCount++ == 0 || source_.sinceReview >= reviewSeconds;
        if (reviewDue_) source_.sinceReview = 0;
    }

    void show(const Frame& frame, const DeviceFrame& picture, const DetectSettings& settings) {
        if (frame.layout.size != size() || frame.layout.deep != picture_.layout.deep) {
            source_.tunedFor.reset();
            source_.deepRange.reset();
        }
        source_.frame = frame;
        picture_ = picture;
        wish_ = settings;
        if (frame.layout.deep && (reviewDue_ || !source_.deepRange)) {
            const LumaRange now = survey(lumaSignal(picture)).extent();
            const LumaRange before = source_.deepRange.value_or(now);
            source_.deepRange = {std::min(before.black, now.black), std::max(before.white, now.white)};
        }
        wish_ = withMode(settings, false);
    }

    DetectSettings withMode(DetectSettings settings, bool looksSingle) {
        if (settings.mode != Mode::automatic) return settings;
        settings.mode = source_.singlePicture || looksSingle
                            ? AutoTuner::modeForPicture(survey(lumaSignal(picture_)), unit())
                            : Mode::background;
        return settings;
    }

    bool startModelIfMissing() {
        if (model_.size() == size()) return false;
        model_.start({&source_.frame, 1}, false, unit());
        return true;
    }

    void observe(AutoTuner& tuner) {
        const bool difference = wish_.mode == Mode::background;
        const Survey seen = survey(signal_);
        tuner.observe(seen, wish_, inPercent() ? 1 : unit(), difference ? model_.doubt() : 1);
        if (!difference || wish_.polarity != Polarity::automatic || tuner.knowsSides()) return;
        // A ghost has its subject's contrast, and would open the other side.
        for (const Polarity side : {Polarity::dark, Polarity::bright}) {
            if (tuner.sees(side) && GhostFinder::fillSide(seen, side, size(), prober())) tuner.overlook(side);
        }
    }

    void cut(AutoTuner& tuner, bool surveyDue) {
        signal_ = filters_.apply(wish_.mode == Mode::background ? model_.compare(picture_, wish_.comparison)
                                 : wish_.mode == Mode::color    ? colorSignal(picture_, wish_.color)
                                                                : lumaSignal(picture_),
                                 wish_);
        if (surveyDue && AutoTuner::needsSurvey(wish_)) observe(tuner);
        result_ = {.inForce = wish_};
        tuner.choose(result_.inForce, size());
        if (signal_.formula.kind != Formula::luma || !MaskMaker::onlyCuts(result_.inForce, size())) {
            result_.mask = &masks_.make(signal_, result_.inForce, tuner.ground());
        }
    }

    void rehearse(const Frame& sample, const Upload& upload, const DetectSettings& settings,
                  AutoTuner& tuner) {
        reviewDue_ = true;
        show(sample, upload(sample), settings);
        if (wish_.mode == Mode::background) model_.meet(sample, false, unit());
        cut(tuner, true);
    }

    // The median holds a subject that rests for most of the time. Any sample without it shows its ghost.
    void clearGhosts(std::span<const Frame> samples, Polarity side, const Upload& upload,
                     const Label& label) {
        const DetectSettings settings = wish_;
        DetectSettings oneSided = settings;
        oneSided.polarity = side;
        oneSided.threshold.reset();
        oneSided.maxArea = 0;
        Detection found;
        for (const Frame& sample : samples) {
            AutoTuner tuner;
            rehearse(sample, upload, oneSided, tuner);
            if (!tuner.sees(side) || outOfRange()) continue;
            label(picture_, result_, found);

            model_.adopt(picture_, found.runs,
                         GhostFinder::findInSample(found.blobs, found.runs, size(), prober()));
        }
        wish_ = settings;
    }

    // No sample shows the ghost of a subject that never leaves its place, but a plain ground is known anyway.
    void clearPlainGround(std::span<const Frame> samples, Polarity side, const Upload& upload,
                          const Label& label) {
        if (wish_.polarity == (side == Polarity::dark ? Polarity::bright : Polarity::dark)) return;
        const auto ground = PlainGround::find(survey(model_.signal()),
                                              survey(lumaSignal(upload(samples.front()))), side, unit());
        if (!ground) return;
        const bool still = std::ranges::none_of(samples, [&](const Frame& sample) {
            model_.meet(sample, false, unit());
            return showsMovement(survey(model_.compare(upload(sample), Comparison::difference)), unit());
        });
        const Frame background = model_.picture();
        Detection things;
        label(upload(background), {.inForce = ground->cut()}, things);

        const Frame bare = ground->picture(size());
        model_.ignoreLight();
        model_.adopt(upload(bare), things.runs, ground->findSubjects(things, background, samples, still));
        kernels_.queue().finish();  // the device reads `bare`
    }

    void studySubjects(std::span<const Frame> samples, const Upload& upload, const Label& label) {
        if (!AutoTuner::needsSurvey(wish_)) return;
        const DetectSettings settings = wish_;
        Detection found;
        for (const Frame& sample : samples) {
            rehearse(sample, upload, settings, source_.tuner);
            if (outOfRange()) continue;
            label(picture_, result_, found);
            source_.tuner.remember(found.blobs);
        }
        source_.tuner.trustHistory();
        source_.tunedFor = settings;
    }

    RowKernels kernels_;
    BackgroundModel model_{kernels_};
    SignalFilters filters_{kernels_};
    Surveyor surveyor_{kernels_};
    MaskMaker masks_{kernels_};
    Inspector inspector_{kernels_};
    SourceState source_;

    // Of the present frame.
    DeviceFrame picture_;
    DetectSettings wish_;  // the user's settings, with the mode chosen
    double elapsed_ = 0;
    bool reviewDue_ = false;
    Signal signal_;
    Segmentation result_;
};

Segmenter::Segmenter(const Device& device, const cl::CommandQueue& queue)
    : stages_(std::make_unique<Stages>(device, queue)) {}

Segmenter::~Segmenter() = default;

bool Segmenter::wantsSamples(const DetectSettings& settings) {
    return (settings.mode == Mode::automatic || settings.mode == Mode::background) &&
           settings.backgroundFile.empty();
}

void Segmenter::start(std::span<const Frame> samples, const DetectSettings& settings, const Upload& upload,
                      const Label& label) {
    stages_->start(samples, settings, upload, label);
}

const Segmentation& Segmenter::segment(const Frame& frame, const DeviceFrame& picture,
                                       const DetectSettings& settings) {
    return stages_->segment(frame, picture, settings);
}

const Segmentation& Segmenter::resegment(const DetectSettings& settings) {
    return stages_->resegment(settings);
}

void Segmenter::inspect(const InspectionNeeds& needs, Inspection& out) {
    stages_->inspect(needs, out);
}

void Segmenter::learn(std::span<const Blob> blobs, std::span<const Run> runs) {
    stages_->learn(blobs, runs);
}

void Segmenter::setBackground(const Frame& picture) {
    stages_->setBackground(picture);
}

Frame Segmenter::background() {
    return stages_->background();
}

}  // namespace blobscope
