// Goal: a ground without subjects before a file's first frame is analysed.
// Method: the samples are brought into one light and place, and each cell takes the value that most of them
// agree on. A subject that rests for most of the file wins that vote, so the samples are then judged as
// frames are, and the ghosts that they show are mended.

#include "detect/background_priming.hpp"

#include "detect/plain_ground.hpp"
#include "detect/quantile.hpp"

namespace blobscope {
namespace {

constexpr auto farApart = BackgroundModel::Succession::farApart;

// A subject's outline leaves a few cells on its other side.
constexpr double strayShare = 0.1;

// The luma that three quarters of the frame are darker than.
float lightIn(const Frame& frame) {
    constexpr int steps = 16;
    const Size size = frame.layout.size;
    std::vector<float> lumas;
    lumas.reserve(steps * steps);
    for (int i = 0; i < steps * steps; ++i) {
        lumas.push_back(static_cast<float>(frame.lumaAt((2 * (i % steps) + 1) * size.width / (2 * steps),
                                                        (2 * (i / steps) + 1) * size.height / (2 * steps))));
    }
    return quantile(std::move(lumas), 0.75);
}

std::vector<Frame> withoutDarkOnes(std::span<const Frame> samples) {
    std::vector<float> lights(samples.size());
    std::ranges::transform(samples, lights.begin(), lightIn);
    const float dark = quantile(lights, 0.75) / 4;
    std::vector<Frame> lit;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (lights[i] >= dark) lit.push_back(samples[i]);
    }
    return lit;
}

// Little of such a sample is burnt out or lost in noise.
const Frame& inUsualLight(std::span<const Frame> samples) {
    std::vector<std::pair<float, std::size_t>> byLight;
    byLight.reserve(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) byLight.emplace_back(lightIn(samples[i]), i);
    std::ranges::sort(byLight);
    return samples[byLight[(samples.size() - 1) / 2].second];
}

class Primer {
public:
    Primer(std::span<const Frame> samples, LumaRange range, DetectSettings settings, RowKernels& kernels,
           ModeTools& tools)
        : samples_(withoutDarkOnes(samples)),
          range_(range),
          settings_(std::move(settings)),
          kernels_(kernels),
          tools_(tools) {
        // A ghost lies on the other side from its subject, and what is learned must outlast a slider.
        settings_.polarity = Polarity::both;
        settings_.threshold.reset();
    }

    BackgroundModel consensus() {
        const auto count = static_cast<cl_int>(samples_.size());
        constexpr int planesEach = static_cast<int>(SamplePlane::count);
        BackgroundModel model(kernels_, samples_.front().layout);
        BackgroundPlanes& planes = model.planes();
        const cl::Buffer stack = planes.makePlanes(static_cast<std::size_t>(count) * planesEach);
        model.adopt(shotOf(inUsualLight(samples_)), settings_);
        std::vector<CameraFit> cameras;
        for (cl_int i = 0; i < count; ++i) {
            model.locate(shotOf(samples_[i]), settings_, farApart);
            planes.fetchReport();
            kernels_.queue().finish();
            cameras.push_back(planes.report().camera);
            placed_.push_back({samples_[i], {cameras.back().shiftX, cameras.back().shiftY}});
            planes.runOnCells("recordSample", cameras.back(), i, stack);
        }
        planes.runOnCells("compareSamples", count, stack);
        planes.runOnCells("chooseSamples", count, roughMedian(cameras, &CameraFit::lumaNoise), stack);
        for (cl_int i = 0; i < count; ++i) {
            planes.blendIn(shotOf(samples_[i]).picture, cameras[i], stack,
                           i * planesEach + static_cast<int>(SamplePlane::rate));
            kernels_.queue().finish();
        }
        return model;
    }

    // Backwards, so that the model ends in the light and place in which the file starts.
    void rehearse(BackgroundModel& model) {
        std::vector<float> lumaNoises;
        std::vector<float> chromaNoises;
        std::size_t withDark = 0;
        std::size_t withBright = 0;
        for (auto sample = samples_.rbegin(); sample != samples_.rend(); ++sample) {
            const Shot shot = shotOf(*sample);
            model.judge(shot, settings_, farApart);
            kernels_.queue().finish();
            const FrameReport report = model.planes().report();
            // The start of a file often shows the scene being set up.
            if (sample + 1 != samples_.rend()) {
                withDark += report.notBrighter > strayShare * report.notDarker;
                withBright += report.notDarker > strayShare * report.notBrighter;
            }
            model.learn(shot, settings_, farApart);
            lumaNoises.push_back(model.camera().lumaNoise);
            chromaNoises.push_back(model.camera().chromaNoise);
        }
        model.expectNoise(median(lumaNoises), median(chromaNoises));
        const bool oneSided =
            std::min(withDark, withBright) == 0 && 4 * std::max(withDark, withBright) > 3 * samples_.size();
        polarity_ = !oneSided ? Polarity::both : withDark > 0 ? Polarity::dark : Polarity::bright;
    }

    void clearPlainGround(BackgroundModel& model, const Frame& ground, Polarity polarity) {
        const bool nothingMoves = model.contrast() == 0;
        const std::optional<KnownSubjects> subjects =
            eraseSubjectsOnPlainGround(ground, placed_, polarity, nothingMoves, range_.unit(), tools_);
        if (!subjects) return;
        model.adopt(shotOf(ground), settings_);
        model.expectSubjects(*subjects);
        rehearse(model);
    }

    Polarity polarity() const { return polarity_; }

private:
    Shot shotOf(const Frame& frame) { return {tools_.uploader.upload(frame), range_}; }

    std::vector<Frame> samples_;
    std::vector<PlacedSample> placed_;  // by consensus()
    LumaRange range_;
    DetectSettings settings_;
    Polarity polarity_ = Polarity::both;
    RowKernels& kernels_;
    ModeTools& tools_;
};

}  // namespace

PrimedBackground primeBackground(std::span<const Frame> samples, LumaRange range,
                                 const DetectSettings& settings, RowKernels& kernels, ModeTools& tools) {
    Primer primer(samples, range, settings, kernels, tools);
    BackgroundModel model = primer.consensus();
    const bool mayBePlain = !settings.without.contains(Heuristic::plainGround);
    const Frame consensus = mayBePlain ? pictureOf(model, {}, kernels) : Frame{};
    primer.rehearse(model);
    if (mayBePlain) primer.clearPlainGround(model, consensus, settings.polarity);
    kernels.queue().finish();
    return {std::move(model), primer.polarity()};
}

Frame pictureOf(BackgroundModel& model, const CameraFit& camera, RowKernels& kernels) {
    Frame picture =
        makeFrame({.size = model.size(), .deep = true, .color = true, .matrix = model.planes().matrix()});
    cl::Buffer pixels;
    model.planes().paintGround(camera, pixels);
    std::span<std::uint8_t> bytes = picture.memory->bytes();
    kernels.read(pixels, bytes);
    return picture;
}

}  // namespace blobscope
