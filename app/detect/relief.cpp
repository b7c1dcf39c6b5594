// Goal: the things that stand out from a smooth ground, each with a fair outline however strong it is.
// Method: the picture is cut at ever halving levels, and a thing is offered once the level is below half of
// its contrast. One level low enough for all would join subjects to the scenery beside them.

#include "detect/relief.hpp"

#include <limits>

namespace blobscope {
namespace {

constexpr int smallestThing = 4;  // pixels

bool liesWithin(int margin, const Box& a, const Box& b) {
    return a.left - margin <= b.left + b.width && b.left - margin <= a.left + a.width &&
           a.top - margin <= b.top + b.height && b.top - margin <= a.top + a.height;
}

template <typename Luma>
void measureRow(const Luma* lumas, std::span<const float> ground, int side, std::uint16_t* heights) {
    constexpr int highest = std::numeric_limits<std::uint16_t>::max();
    constexpr int stepsEach = highest / std::numeric_limits<Luma>::max();
    for (std::size_t x = 0; x < ground.size(); ++x) {
        const int height = lumas[x] * stepsEach - static_cast<int>(ground[x] * float{stepsPerLuma});
        heights[x] = static_cast<std::uint16_t>(std::clamp(side * height, 0, highest));
    }
}

}  // namespace

Relief::Relief(const Frame& picture, const SmoothGround& ground, int side, ModeTools& tools,
               BlobFinder& finder, int margin)
    : heights_(makeFrame({.size = picture.layout.size, .deep = true})),
      faint_(faintContrast * ground.roughness()),
      margin_(margin),
      tools_(tools),
      finder_(finder),
      takenPixels_(picture.layout.size.area()) {
    const Size size = picture.layout.size;
    std::vector<float> smooth(size.width);
    for (int y = 0; y < size.height; ++y) {
        ground.fillRow(y, smooth);
        auto* heights = heights_.lumaRow<std::uint16_t>(y);
        if (picture.layout.deep) {
            measureRow(picture.lumaRow<std::uint16_t>(y), smooth, side, heights);
        } else {
            measureRow(picture.lumaRow(y), smooth, side, heights);
        }
    }
}

void Relief::takeWhere(const std::function<bool(const Thing&)>& test) {
    const Survey survey = tools_.survey(lumaSignal(tools_.uploader.upload(heights_)), {});
    for (double contrast = survey.contrast(Polarity::bright, 0, faint_); contrast > faint_;) {
        contrast = std::max(contrast / 2, faint_);
        const std::size_t stronger = taken_.size();
        for (Thing& thing : thingsOf(contrast)) {
            if (!test(thing)) continue;
            for (const Run& run : thing.runs) flatten(run);
            // What lies at the foot of a stronger thing is its halo or its shadow.
            const auto isBeside = [&](const Thing& other) {
                return liesWithin(margin_, thing.box, other.box);
            };
            if (std::ranges::none_of(std::span(taken_).first(stronger), isBeside))
                taken_.push_back(std::move(thing));
        }
    }
}

// Those with at least this contrast, outlined at half of it.
std::vector<Thing> Relief::thingsOf(double contrast) {
    Detection found;
    finder_.find(tools_.uploader.upload(heights_), nullptr,
                 {.polarity = Polarity::bright, .threshold = contrast / 2, .minArea = smallestThing},
                 {.runs = true}, found);
    std::vector<Thing> things;
    things.reserve(found.blobs.size());
    for (const Blob& blob : found.blobs)
        things.push_back({.box = blob.box, .area = static_cast<int>(blob.area)});
    // A mean weighted by the heights themselves, so that a wide skirt counts for little.
    std::vector<double> weights(things.size());
    for (const Run& run : found.runs) {
        Thing& thing = things[run.blob];
        thing.runs.push_back(run);
        for (const double height : std::span(heights_.lumaRow<std::uint16_t>(run.y) + run.x, run.length)) {
            weights[run.blob] += height;
            thing.contrast += height * height;
        }
    }
    for (std::size_t i = 0; i < things.size(); ++i) things[i].contrast /= weights[i] * stepsPerLuma;
    std::erase_if(things, [&](const Thing& thing) { return thing.contrast < contrast; });
    return things;
}

void Relief::flatten(const Run& run) {
    const Size size = heights_.layout.size;
    const int left = std::max(run.x - margin_, 0);
    const int top = std::max(run.y - margin_, 0);
    const int right = std::min(run.x + static_cast<int>(run.length) + margin_, size.width);
    const int bottom = std::min(run.y + margin_ + 1, size.height);
    for (int y = top; y < bottom; ++y) {
        std::fill_n(heights_.lumaRow<std::uint16_t>(y) + left, right - left, 0);
        std::fill_n(takenPixels_.begin() + y * size.width + left, right - left, 1);
    }
}

std::span<const std::uint8_t> Relief::takenInRow(int y) const {
    const std::size_t width = heights_.layout.size.width;
    return std::span(takenPixels_).subspan(y * width, width);
}

}  // namespace blobscope
