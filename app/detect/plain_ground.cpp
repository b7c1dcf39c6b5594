// Goal: find subjects that never leave their place in a file, so that no sample shows the ground behind them.
// Method: a plain ground is known everywhere. Of the things that stand out from it, a subject bares a part of
// its place in some sample. The others are scenery, unless they look like a crowd of such subjects or nothing
// at all moves in the file.

#include "detect/plain_ground.hpp"

#include <numbers>
#include <numeric>

#include "detect/quantile.hpp"
#include "detect/relief.hpp"

namespace blobscope {
namespace {

// A ground is plain if this share of the picture lies within so many units of its surface. The more of it a
// crowd hides, the smoother the rest has to be.
struct Plainness {
    double share;
    double units;
};
constexpr std::array plainEnough{Plainness{0.85, 8}, Plainness{0.5, 2}};
constexpr double roughestPlain = 5;  // units; a fine texture or ripples would pass the above

constexpr double clearContrast = 10;     // times a frame's noise
constexpr double compactShare = 0.3;     // of a thing's box
constexpr double baredShare = 0.02;      // of a thing's area
constexpr double bareWithin = 0.125;     // of its contrast
constexpr double oppositeBelow = -0.5;   // of its contrast
constexpr double largestShare = 0.25;    // of the picture; a larger thing may be the ground beside a subject
constexpr double edgePercent = 0.6;      // of the picture, that a soft edge takes
constexpr int mostProbes = 1000;         // pixels of a thing that are looked at in each sample
constexpr int widestMean = 4;            // pixels each way
constexpr int crowd = 5;                 // subjects
constexpr double likeArea = 3;           // times larger or smaller
constexpr double likeContrast = 2;       // times fainter than the faintest so far
constexpr double roundShare = 0.6;       // of the circle as wide as a thing's box
constexpr double roundCrowdShare = 0.5;  // of the area of all things, since those that touch are not round

bool isCompact(const Thing& thing) {
    return thing.area > compactShare * thing.box.width * thing.box.height;
}

bool isRound(const Thing& thing) {
    const double radius = std::max(thing.box.width, thing.box.height) / 2.0;
    return thing.area > roundShare * std::numbers::pi * radius * radius;
}

bool liesFree(const Thing& thing, Size size) {
    const Box& box = thing.box;
    return box.left > 0 && box.top > 0 && box.left + box.width < size.width &&
           box.top + box.height < size.height;
}

double totalArea(std::span<const Thing> things) {
    double pixels = 0;
    for (const Thing& thing : things) pixels += thing.area;
    return pixels;
}

// The area of the subject that the usual pixel of them belongs to. Specks hardly move it.
double usualArea(std::span<const Thing> subjects) {
    double squares = 0;
    for (const Thing& subject : subjects) squares += 1.0 * subject.area * subject.area;
    return squares / std::max(totalArea(subjects), 1.0);
}

std::ptrdiff_t countAbove(std::span<const Thing> things, double contrast) {
    return std::ranges::count_if(things, [&](const Thing& thing) { return thing.contrast > contrast; });
}

// Specks aside.
double faintestOf(std::span<const Thing> subjects) {
    const double leastArea = usualArea(subjects) / likeArea;
    double faintest = 255;
    for (const Thing& subject : subjects) {
        if (subject.area >= leastArea) faintest = std::min(faintest, subject.contrast);
    }
    return faintest;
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

// Beyond the picture its border repeats.
double meanLumaAround(const Frame& picture, int x, int y, int radius) {
    const Size size = picture.layout.size;
    double sum = 0;
    for (int row = y - radius; row <= y + radius; ++row) {
        for (int column = x - radius; column <= x + radius; ++column)
            sum += picture.lumaAt(std::clamp(column, 0, size.width - 1), std::clamp(row, 0, size.height - 1));
    }
    return sum / ((2 * radius + 1) * (2 * radius + 1));
}

// A sample in the ground's place, less any smooth change of light.
class SampleView {
public:
    SampleView(const PlacedSample& sample, const Frame& ground, const SmoothGround& smooth, double unit)
        : sample_(sample),
          smooth_(smooth),
          light_([&](int x, int y,
                     int radius) { return lumaAround(x, y, radius) - meanLumaAround(ground, x, y, radius); },
                 ground.layout.size, unit) {}

    double noise() const { return light_.roughness(); }

    enum class Sight { bare, opposite, other };

    // What it shows where a thing of this signed contrast was.
    Sight sightAt(int x, int y, int radius, double contrast, int reach) const {
        const double luma = smooth_.lumaAt(x, y) + light_.lumaAt(x, y);
        const auto heightAt = [&](int right, int down) {
            return (lumaAround(x + right, y + down, radius) - luma) / contrast;
        };
        const double height = heightAt(0, 0);
        if (height < oppositeBelow) return Sight::opposite;
        if (std::abs(height) > bareWithin) return Sight::other;
        // The rim of a dark subject that passes over bright scenery has the ground's luma too.
        const double lowest =
            std::min({heightAt(-reach, 0), heightAt(reach, 0), heightAt(0, -reach), heightAt(0, reach)});
        return lowest < oppositeBelow ? Sight::other : Sight::bare;
    }

private:
    double lumaAround(int x, int y, int radius) const {
        return meanLumaAround(sample_.frame, x - static_cast<int>(std::lround(sample_.shift.x)),
                              y - static_cast<int>(std::lround(sample_.shift.y)), radius);
    }

    const PlacedSample& sample_;
    const SmoothGround& smooth_;
    SmoothGround light_;
};

class GroundEraser {
public:
    GroundEraser(const Frame& ground, const SmoothGround& smooth, std::span<const PlacedSample> samples,
                 double unit, ModeTools& tools)
        : ground_(ground),
          smooth_(smooth),
          unit_(unit),
          tools_(tools),
          finder_(tools.kernels.device(), tools.kernels.queue()) {
        samples_.reserve(samples.size());
        for (const PlacedSample& sample : samples) samples_.emplace_back(sample, ground, smooth, unit);
        noise_ = roughMedian(samples_, &SampleView::noise);
    }

    // Gives the subjects that it has erased.
    std::vector<Thing> eraseSide(int side, bool nothingMoves) {
        Relief relief(ground_, smooth_, side, tools_, finder_, margin_);
        const std::vector<Thing>& subjects = relief.taken();
        relief.takeWhere([&](const Thing& thing) {
            return thing.area < largestShare * size_.area() && isBared(thing, side);
        });

        const double clear = clearContrast * std::max(noise_, leastNoise * unit_);
        if (nothingMoves) {
            relief.takeWhere([&](const Thing& thing) {
                return isCompact(thing) && liesFree(thing, size_) && thing.contrast > clear;
            });
        }
        if (isCrowd(subjects)) {
            const double area = usualArea(subjects);
            relief.takeWhere([&](const Thing& thing) {
                return isCompact(thing) && thing.area > area / likeArea && thing.area < area * likeArea &&
                       thing.contrast > faintestOf(subjects) / likeContrast;
            });
        } else if (countAbove(subjects, clear) == 0) {
            // Glows and flaws of compression come and go too, so a few faint things prove nothing.
            return {};
        }
        paintOver(relief);
        return subjects;
    }

    // The ground holds only the parts of subjects that stayed, so their shape is taken from a sample.
    double roundRadiusIn(const Frame& sample, int side) {
        const SmoothGround smooth(std::bind_front(meanLumaAround, sample), size_, unit_);
        Relief relief(sample, smooth, side, tools_, finder_, margin_);
        relief.takeWhere([&](const Thing& thing) { return liesFree(thing, size_); });
        std::vector<Thing> round;
        std::ranges::copy_if(relief.taken(), std::back_inserter(round), isRound);
        if (!isCrowd(round) || totalArea(round) < roundCrowdShare * totalArea(relief.taken())) return 0;
        return std::sqrt(usualArea(round) / std::numbers::pi);
    }

private:
    bool isCrowd(std::span<const Thing> things) const {
        return countAbove(things, faintContrast * leastNoise * unit_) >= crowd;
    }

    bool isBared(const Thing& thing, int side) const {
        // Enough pixels are averaged that noise bares nothing.
        const int radius =
            std::min(static_cast<int>(std::lround(noise_ / (bareWithin * thing.contrast))), widestMean);
        const int step = thing.area / mostProbes + 1;
        std::vector<int> bared(samples_.size());
        int opposite = 0;
        int passed = 0;
        for (const Run& run : thing.runs) {
            for (int x = run.x; x < run.x + static_cast<int>(run.length); ++x) {
                if (passed++ % step != 0) continue;
                const double height = meanLumaAround(ground_, x, run.y, radius) - smooth_.lumaAt(x, run.y);
                if (side * height < thing.contrast / 2) continue;
                for (std::size_t i = 0; i < samples_.size(); ++i) {
                    const auto sight = samples_[i].sightAt(x, run.y, radius, side * thing.contrast, margin_);
                    bared[i] += sight == SampleView::Sight::bare;
                    opposite += sight == SampleView::Sight::opposite;
                }
            }
        }
        // A ripple passes through the ground's luma on its way to the other side.
        return std::ranges::max(bared) > 1 + baredShare * thing.area / step &&
               std::reduce(bared.begin(), bared.end()) > opposite;
    }

    void paintOver(const Relief& relief) const {
        for (int y = 0; y < size_.height; ++y) {
            const std::span<const std::uint8_t> taken = relief.takenInRow(y);
            for (int x = 0; x < size_.width; ++x) {
                if (taken[x] == 0) continue;
                ground_.lumaRow<std::uint16_t>(y)[x] =
                    static_cast<std::uint16_t>(std::clamp(smooth_.lumaAt(x, y), 0.0, 255.0) * stepsPerLuma);
                std::ranges::copy(chroma_, ground_.chromaRow(y / 2) + x / 2 * 2);
            }
        }
    }

    const Frame& ground_;
    const SmoothGround& smooth_;
    double unit_;
    ModeTools& tools_;
    BlobFinder finder_;
    Size size_ = ground_.layout.size;
    int margin_ = std::clamp(percentToRadius(edgePercent, size_), 2, spanWidth);
    std::array<std::uint8_t, 2> chroma_ = usualChroma(ground_);
    std::vector<SampleView> samples_;
    double noise_ = 0;  // of a sample's pixels
};

}  // namespace

std::optional<KnownSubjects> eraseSubjectsOnPlainGround(const Frame& ground,
                                                        std::span<const PlacedSample> samples,
                                                        Polarity polarity, bool nothingMoves, double unit,
                                                        ModeTools& tools) {
    const SmoothGround smooth(std::bind_front(meanLumaAround, ground), ground.layout.size, unit);
    const auto isMet = [&](Plainness plain) { return smooth.shareWithin(plain.units * unit) >= plain.share; };
    if (smooth.roughness() > roughestPlain * unit || std::ranges::none_of(plainEnough, isMet)) return {};
    GroundEraser eraser(ground, smooth, samples, unit, tools);
    std::optional<KnownSubjects> known;
    double mostArea = 0;
    int mainSide = 0;
    for (const int side : {-1, 1}) {
        if (polarity == (side < 0 ? Polarity::bright : Polarity::dark)) continue;
        const std::vector<Thing> subjects = eraser.eraseSide(side, nothingMoves);
        if (subjects.empty()) continue;
        const double faintest = faintestOf(subjects);
        known = {.faintestContrast = known ? std::min(faintest, known->faintestContrast) : faintest};
        if (totalArea(subjects) > mostArea) mainSide = side;
        mostArea = std::max(totalArea(subjects), mostArea);
    }
    if (known) known->roundRadius = eraser.roundRadiusIn(samples[samples.size() / 2].frame, mainSide);
    return known;
}

}  // namespace blobscope
