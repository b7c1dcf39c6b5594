// Goal: find subjects that never leave their place in a file, so that no sample shows the ground behind them.
// Method: a plain ground is known everywhere. Of the things that stand out from it, a subject bares a part of
// its place in some sample. The others are scenery, unless nothing at all moves in the file: then whatever
// is compact and lies free is a subject.

#include "detect/plain_ground.hpp"

#include "detect/blob_finder.hpp"
#include "detect/quantile.hpp"

namespace blobscope {
namespace {

constexpr double plainWithin = 8;     // lumas
constexpr double plainShare = 0.75;   // of the picture
constexpr double clearContrast = 10;  // times a frame's noise
constexpr double compactShare = 0.3;  // of a thing's box
constexpr double baredShare = 0.02;   // of a thing's area

struct PlainSide {
    double luma;
    double contrast;  // negative for dark things
};

bool isCompactAndFree(const Blob& thing, Size size) {
    const Box& box = thing.box;
    return box.left > 0 && box.top > 0 && box.left + box.width < size.width &&
           box.top + box.height < size.height && thing.area > compactShare * box.width * box.height;
}

std::vector<bool> findBared(const Detection& things, PlainSide side, const Frame& ground,
                            std::span<const Frame> samples, std::span<const double> sampleLumas) {
    std::vector<bool> subjects(things.blobs.size());
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        std::vector<int> bared(subjects.size());
        for (const Run& run : things.runs) {
            for (int x = run.x; x < run.x + static_cast<int>(run.length); ++x) {
                bared[run.blob] += (ground.lumaAt(x, run.y) - side.luma) / side.contrast > 0.5 &&
                                   std::abs((samples[sample].lumaAt(x, run.y) - sampleLumas[sample]) /
                                            side.contrast) < 0.125;
            }
        }
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            if (bared[i] > 1 + baredShare * things.blobs[i].area) subjects[i] = true;
        }
    }
    return subjects;
}

// With a margin for the soft edge, in the colour of the ground beside it.
void paintOver(const Frame& ground, const Run& run, double luma, std::array<std::uint8_t, 2> chroma) {
    const Size size = ground.layout.size;
    const int margin = std::clamp(percentToRadius(0.6, size), 2, spanWidth);
    for (int y = std::max(run.y - margin, 0); y < std::min(run.y + margin + 1, size.height); ++y) {
        for (int x = std::max(run.x - margin, 0); x < std::min<int>(run.x + run.length + margin, size.width);
             ++x) {
            ground.lumaRow<std::uint16_t>(y)[x] = static_cast<std::uint16_t>(luma * stepsPerLuma);
            std::ranges::copy(chroma, ground.chromaRow(y / 2) + x / 2 * 2);
        }
    }
}

std::array<std::uint8_t, 2> usualChroma(const Frame& ground) {
    const Size size = ground.layout.chromaSize();
    std::array<std::uint8_t, 2> usual{};
    for (std::size_t channel = 0; channel < usual.size(); ++channel) {
        std::vector<float> values;
        for (std::size_t i = 0; i < size.area(); i += size.area() / 256 | 1) {
            values.push_back(
                ground.chromaRow(static_cast<int>(i / size.width))[i % size.width * 2 + channel]);
        }
        usual[channel] = static_cast<std::uint8_t>(median(std::move(values)));
    }
    return usual;
}

}  // namespace

bool eraseSubjectsOnPlainGround(const Frame& ground, std::span<const Frame> samples, Polarity polarity,
                                bool nothingMoves, double unit, ModeTools& tools) {
    const auto survey = [&](const Frame& frame) {
        return tools.survey(lumaSignal(tools.uploader.upload(frame)), {});
    };
    const Survey scene = survey(ground);
    const double luma = median(scene.samples);
    const auto onGround = std::ranges::count_if(
        scene.samples, [&](float sample) { return std::abs(sample - luma) < plainWithin * unit; });
    if (static_cast<double>(onGround) < plainShare * static_cast<double>(scene.samples.size())) return false;

    std::vector<double> sampleLumas;
    double noise = 0;
    for (const Frame& sample : samples) {
        const Survey seen = survey(sample);
        sampleLumas.push_back(median(seen.samples));
        if (noise == 0) noise = seen.noise(sampleLumas.back(), leastNoise * unit);
    }

    BlobFinder finder(tools.kernels.device(), tools.kernels.queue());
    const std::array<std::uint8_t, 2> chroma = usualChroma(ground);
    bool erased = false;
    for (const Polarity side : {Polarity::dark, Polarity::bright}) {
        const double contrast = scene.contrast(side, luma, clearContrast * noise);
        if (contrast == 0 || polarity == (side == Polarity::dark ? Polarity::bright : Polarity::dark))
            continue;
        const PlainSide plain{luma, side == Polarity::dark ? -contrast : contrast};
        Detection things;
        finder.find(tools.uploader.upload(ground), nullptr,
                    {.polarity = side, .threshold = luma + plain.contrast / 4, .minArea = 4}, {.runs = true},
                    things);
        const std::vector<bool> bared = findBared(things, plain, ground, samples, sampleLumas);
        for (const Run& run : things.runs) {
            if (nothingMoves ? !isCompactAndFree(things.blobs[run.blob], ground.layout.size)
                             : !bared[run.blob])
                continue;
            paintOver(ground, run, luma, chroma);
            erased = true;
        }
    }
    return erased;
}

}  // namespace blobscope
