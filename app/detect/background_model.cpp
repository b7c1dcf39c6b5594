#include "detect/background_model.hpp"

#include <limits>
#include <utility>

#include "detect/mask_canvas.hpp"
#include "detect/quantile.hpp"

namespace blobscope {
namespace {

// Mirrored in kernels/background.cl.
struct Learning {
    cl_float elapsed;
    cl_float holdTime;
    cl_float rate;
    cl_float ghostRate;  // for a change on the side that subjects are not on, beyond the noise
    cl_float ghostSide;
    cl_float noise;  // the largest change that it explains
    cl_int margin;
};

// What brings each picture into the light of the whole set's median.
std::vector<float> gainsToCommonLight(std::span<const Frame> pictures, std::span<const int> places,
                                      float unit) {
    std::vector<Probe> probes(places.size());
    std::vector<float> lumas(pictures.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        std::ranges::transform(pictures, lumas.begin(),
                               [&](const Frame& f) { return lumaAtPlace(f, places[i]); });
        probes[i].background = median(lumas);
    }
    std::vector<float> gains;
    for (const Frame& picture : pictures) {
        for (std::size_t i = 0; i < places.size(); ++i) probes[i].seen = lumaAtPlace(picture, places[i]);
        gains.push_back(1 / fitEvenLighting(probes, unit).gain);
    }
    return gains;
}

}  // namespace

BackgroundModel::~BackgroundModel() {
    // The device may still be writing into `readings_`. The C call cannot throw.
    if (readingsArrived_()) clWaitForEvents(1, &readingsArrived_());
}

void BackgroundModel::start(std::span<const Frame> pictures, bool settled, float unit) {
    const Size size = pictures.front().layout.size;
    forget();
    lightPlaces_ = probePlaces(size);
    kernels_.write(lightPlacesOnDevice_, lightPlaces_);
    readings_.resize(lightPlaces_.size());
    takeMedian(pictures, gainsToCommonLight(pictures, lightPlaces_, unit));
    requestReadings();
    size_ = size;
    light_ = {};
    dimming_ = 1;
    noise_ = 0;
    metFrame_ = false;
    unit_ = unit;
    age_ = settled ? std::numeric_limits<double>::infinity() : 0;
}

// In bands, so that the device never holds all the pictures.
void BackgroundModel::takeMedian(std::span<const Frame> pictures, const std::vector<float>& gains) {
    const FrameLayout& layout = pictures.front().layout;
    const Formula formula(Formula::luma, layout);
    const auto count = static_cast<int>(pictures.size());
    const int bandHeight = divideUp(formula.height, divideUp(count, 4));
    const std::size_t rowBytes = layout.lumaBytes() / formula.height;
    cl::Buffer bands;
    kernels_.reserve(bands, rowBytes * bandHeight * count);
    kernels_.reserve(values_, formula.planeBytes());
    kernels_.reserve(covered_, formula.planeBytes() / spanWidth);
    kernels_.write(scratch_, gains);
    for (int top = 0; top < formula.height; top += bandHeight) {
        const int rows = std::min(bandHeight, formula.height - top);
        for (int i = 0; i < count; ++i) {
            kernels_.queue().enqueueWriteBuffer(bands, CL_TRUE, rowBytes * bandHeight * i, rowBytes * rows,
                                                pictures[i].memory->bytes().data() + rowBytes * top);
        }
        kernels_.run("startBackground", formula.spans, rows, formula, bands, scratch_, count, top, bandHeight,
                     values_, covered_);
    }
}

bool BackgroundModel::meet(const Frame& frame, bool adapt, float unit) {
    std::vector<Probe> probes(lightPlaces_.size());
    for (std::size_t i = 0; i < probes.size(); ++i) probes[i].seen = lumaAtPlace(frame, lightPlaces_[i]);
    readingsArrived_.wait();
    for (std::size_t i = 0; i < probes.size(); ++i) {
        probes[i].background = readings_[i][0] / stepsPerLuma;
        probes[i].covered = readings_[i][1] > 0;
    }
    unit_ = unit;
    if (const auto extreme = lightOutOfRange(probes, dimming_, unit)) {
        light_ = *extreme;
        return true;
    }
    // What counts as a change is not known before the noise is.
    const bool first = !std::exchange(metFrame_, true);
    light_ = adapt && !first ? fitLighting(probes, noise_, unit) : fitEvenLighting(probes, unit);
    const bool noisier = first || light_.noise > 1.3F * noise_ + 0.5F * unit;
    noise_ = first ? light_.noise : std::lerp(noise_, light_.noise, 0.2F);
    if (light_.newScene) {
        start({&frame, 1}, false, unit);
        light_.newScene = true;
    } else if (!light_.cellGains.empty()) {
        const Formula formula(Formula::plane, frame.layout);
        kernels_.write(scratch_, light_.cellGains);
        kernels_.run("relightBackground", formula.width, formula.height, formula, values_, scratch_,
                     cl_int2{{Lighting::grid.width, Lighting::grid.height}});
    }
    return noisier;
}

Formula BackgroundModel::litFormula(Formula::Kind kind, const FrameLayout& layout) const {
    Formula formula(kind, layout);
    formula.gain = light_.gain;
    formula.offset = light_.offset * stepsPerLuma;
    return formula;
}

Signal BackgroundModel::compare(const DeviceFrame& picture, Comparison comparison) const {
    Formula formula =
        litFormula(comparison == Comparison::ratio ? Formula::ratio : Formula::difference, picture.layout);
    // Nearer to black, noise alone would be a large percentage.
    formula.dimmest = stepsPerLuma * std::max(24 * unit_, 16 * noise_);
    return {formula, picture.pixels, values_};
}

Signal BackgroundModel::signal() const {
    return {Formula(Formula::plane, {size_}), {}, values_};
}

void BackgroundModel::enqueueProbes(const cl::Buffer& places, std::size_t count) {
    kernels_.reserve(readingsOnDevice_, count * sizeof(Reading));
    const auto columns = static_cast<int>(count);
    kernels_.run("probeBackground", columns, 1, values_, covered_, places, columns, readingsOnDevice_);
}

void BackgroundModel::requestReadings() {
    enqueueProbes(lightPlacesOnDevice_, readings_.size());
    kernels_.queue().enqueueReadBuffer(readingsOnDevice_, CL_FALSE, 0, std::span(readings_).size_bytes(),
                                       readings_.data(), nullptr, &readingsArrived_);
    kernels_.queue().flush();
}

std::vector<Probe> BackgroundModel::probe(const Frame& frame, std::span<const int> places) {
    kernels_.write(scratch_, places);
    enqueueProbes(scratch_, places.size());
    std::vector<Reading> readings(places.size());
    kernels_.read(readingsOnDevice_, readings);
    std::vector<Probe> probes(places.size());
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const float lit = readings[i][0] / stepsPerLuma * light_.gain + light_.offset;
        probes[i] = {lumaAtPlace(frame, places[i]), std::min(lit, 255.0F)};
    }
    return probes;
}

void BackgroundModel::adopt(const DeviceFrame& picture, std::span<const Run> runs,
                            const std::vector<bool>& flagged) {
    if (std::ranges::count(flagged, true) == 0) return;
    const int margin = edgeWidth(size_);
    MaskCanvas canvas(size_);
    for (const Run& run : runs) {
        const Box around{run.x - margin, run.y - margin, static_cast<int>(run.length) + 2 * margin,
                         2 * margin + 1};
        if (flagged[run.blob]) canvas.paint(around, true);
    }
    kernels_.write(scratch_, canvas.words());
    const Formula formula = litFormula(Formula::luma, picture.layout);
    kernels_.run("adoptFrame", formula.spans, formula.height, formula, picture.pixels, values_, scratch_);
    requestReadings();
}

void BackgroundModel::learn(const DeviceFrame& picture, const BitMask& mask, const DetectSettings& settings,
                            double seconds) {
    const auto rateFor = [&](double time) {
        return static_cast<float>(seconds / (seconds + std::min(time, settings.adaptTime)));
    };
    age_ += seconds;
    dimming_ =
        std::min(std::lerp(dimming_ * light_.gain, 1.0F, rateFor(settings.adaptTime) * dimming_), 1.0F);
    const Learning learning{.elapsed = static_cast<float>(seconds),
                            .holdTime = settings.holdTime > 0 ? static_cast<float>(settings.holdTime)
                                                              : std::numeric_limits<float>::max(),
                            .rate = rateFor(age_),
                            .ghostRate = rateFor(age_ / 20),
                            .ghostSide = static_cast<float>((settings.polarity == Polarity::dark) -
                                                            (settings.polarity == Polarity::bright)),
                            .noise = stepsPerLuma * (3 * noise_ + 4 * unit_),
                            .margin = edgeWidth(size_)};
    const Formula formula = litFormula(Formula::luma, picture.layout);
    kernels_.run("learnBackground", formula.spans, formula.height, formula, picture.pixels, values_, covered_,
                 mask.words, learning);
    ignoreLight();
    requestReadings();
}

Frame BackgroundModel::picture() const {
    std::vector<float> values(signal().formula.planeBytes() / sizeof(float));
    kernels_.read(values_, values);
    Frame frame = makeFrame({.size = size_, .deep = true});
    std::ranges::transform(values, frame.lumaRow<std::uint16_t>(0), [](float value) {
        return static_cast<std::uint16_t>(std::clamp(value + 0.5F, 0.0F, 65535.0F));
    });
    return frame;
}

}  // namespace blobscope
