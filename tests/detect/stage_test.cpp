// Each stage from frame to mask, against OpenCV or a plain reference.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "detect/background_mode.hpp"
#include "detect/color_mode.hpp"
#include "detect/footage.hpp"
#include "detect/level_mode.hpp"

namespace blobscope {
namespace {

struct StageRig {
    Device device{chooseDevice("")};
    cl::CommandQueue queue = device.makeQueue();
    ModeTools tools{device, queue};
    RowKernels& kernels = tools.kernels;
    BackgroundMode background{tools};
    Frame held;

    DeviceFrame upload(const Frame& frame) {
        queue.finish();
        return tools.uploader.upload(held = frame);
    }

    DeviceFrame upload(const cv::Mat1f& luma, bool deep = false) {
        return upload(footage::frameOf(luma, device.frameAllocator(), deep));
    }

    Signal planeOf(const cv::Mat1f& luma) const {
        const Size size{luma.cols, luma.rows};
        cv::Mat1f padded;
        cv::copyMakeBorder(luma * stepsPerLuma, padded, 0, 0, 0, FrameLayout{size}.pitch() - size.width,
                           cv::BORDER_CONSTANT);
        cl::Buffer plane;
        kernels.write(plane, std::span(padded[0], padded.total()));
        return planeSignal(size, plane);
    }

    cv::Mat1f filtered(const cv::Mat1f& luma, const DetectSettings& settings) {
        const Signal signal =
            tools.filters.apply(settings.spotRadius > 0 ? planeOf(luma) : lumaSignal(upload(luma)), settings);
        std::vector<float> values(signal.formula.planeBytes() / sizeof(float));
        kernels.read(signal.plane, values);
        return cv::Mat1f(values).reshape(1, luma.rows).colRange(0, luma.cols) / stepsPerLuma;
    }

    cv::Mat1b mask(const Signal& signal, const DetectSettings& settings) {
        return mask(tools.masks.make(signal, LevelMode::limitsOf(settings), settings));
    }

    cv::Mat1b mask(const BitMask& bits) const {
        std::vector<std::uint32_t> words(Size{bits.wordsPerRow(), bits.size.height}.area());
        kernels.read(bits.words, words);
        cv::Mat1b padded(bits.size.height, bits.wordsPerRow() * 32);
        for (int i = 0; i < static_cast<int>(padded.total()); ++i)
            padded(i) = (words[i / 32] >> i % 32 & 1) * 255;
        cv::Mat1b picture = padded.colRange(0, bits.size.width);
        EXPECT_EQ(cv::countNonZero(padded), cv::countNonZero(picture)) << "padding must be clear";
        return picture;
    }
};

StageRig& stageRig() {
    // Never destroyed: at exit the driver may already be gone.
    static auto* const rig = new StageRig;
    return *rig;
}

int drawBetween(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

cv::Mat1f randomLumas(cv::Size size, int grain = 1) {
    cv::Mat1b coarse(size.height / grain + 1, size.width / grain + 1);
    cv::RNG(drawBetween(1, 1'000'000)).fill(coarse, cv::RNG::UNIFORM, 0, 256);
    cv::resize(coarse, coarse, {}, grain, grain, cv::INTER_NEAREST);
    return cv::Mat1f(coarse(cv::Rect({}, size)));
}

cv::Size anyPictureSize() {
    return {drawBetween(1, 200), drawBetween(1, 90)};
}

double radiusAsPercent(int radius, cv::Size size) {
    return 100.0 * radius / std::min(size.width, size.height);
}

// Of the pixels inside the picture.
cv::Mat1f referenceMean(const cv::Mat1f& luma, int radius) {
    const cv::Size window(2 * radius + 1, 2 * radius + 1);
    cv::Mat1f sums, counts;
    cv::boxFilter(luma, sums, -1, window, {-1, -1}, false, cv::BORDER_CONSTANT);
    cv::boxFilter(cv::Mat1f::ones(luma.size()), counts, -1, window, {-1, -1}, false, cv::BORDER_CONSTANT);
    return sums / counts;
}

bool sameMask(const cv::Mat& a, const cv::Mat& b) {
    return cv::countNonZero(a != b) == 0;
}

// Pixels within rounding of the threshold may fall either way.
bool cutsAt(const cv::Mat1b& mask, const cv::Mat1f& strength, double threshold, double rounding = 0.01) {
    return cv::countNonZero((mask != (strength > threshold)) & (cv::abs(strength - threshold) > rounding)) ==
           0;
}

RC_GTEST_PROP(Stage, LevelIsExactAtEitherDepth, (bool deep, bool bright)) {
    const cv::Mat1f luma = randomLumas(anyPictureSize());
    const double threshold = drawBetween(0, 510) / 2.0;
    const cv::Mat1b mask = stageRig().mask(lumaSignal(stageRig().upload(luma, deep)),
                                           {.mode = Mode::level,
                                            .polarity = bright ? Polarity::bright : Polarity::dark,
                                            .threshold = threshold,
                                            .close = 0});
    RC_ASSERT(sameMask(mask, bright ? luma > threshold : luma < threshold));
}

RC_GTEST_PROP(Stage, BlurIsABoxMean, ()) {
    const cv::Mat1f luma = randomLumas(anyPictureSize());
    const int radius = drawBetween(1, 70);
    const cv::Mat1f blurred =
        stageRig().filtered(luma, {.mode = Mode::level, .blur = radiusAsPercent(radius, luma.size())});
    RC_ASSERT(cv::norm(blurred, referenceMean(luma, radius), cv::NORM_INF) < 0.01);
}

RC_GTEST_PROP(Stage, LocalIsTheBlurredPictureLessItsMean, ()) {
    const cv::Mat1f luma = randomLumas(anyPictureSize());
    const int blur = drawBetween(0, 2);
    const int radius = drawBetween(1, 70);
    const cv::Mat1f local = stageRig().filtered(luma, {.mode = Mode::local,
                                                       .radius = radiusAsPercent(radius, luma.size()),
                                                       .blur = radiusAsPercent(blur, luma.size())});
    const cv::Mat1f blurred = referenceMean(luma, blur);
    RC_ASSERT(cv::norm(local, blurred - referenceMean(blurred, radius), cv::NORM_INF) < 0.03);
}

RC_GTEST_PROP(Stage, SpotsStandOutInEveryDirection, ()) {
    const cv::Mat1f luma = randomLumas(anyPictureSize());
    const int radius = drawBetween(1, 20);
    const int slant = cvRound(radius / std::sqrt(2));
    cv::Mat1f padded;
    cv::copyMakeBorder(luma, padded, radius, radius, radius, radius, cv::BORDER_REPLICATE);
    const cv::Rect middle({radius, radius}, luma.size());
    cv::Mat bright = cv::Mat1f(luma.size(), 255);
    cv::Mat dark = cv::Mat1f(luma.size(), -255);
    for (const cv::Point step : {cv::Point{radius, 0}, {0, radius}, {slant, slant}, {slant, -slant}}) {
        const cv::Mat height = luma - (padded(middle + step) + padded(middle - step)) / 2;
        bright = cv::min(bright, height);
        dark = cv::max(dark, height);
    }
    const cv::Mat1f spots = stageRig().filtered(
        luma, {.mode = Mode::background, .spotRadius = radiusAsPercent(radius, luma.size())});
    RC_ASSERT(cv::norm(spots, cv::max(bright, 0) + cv::min(dark, 0), cv::NORM_INF) < 0.01);
}

RC_GTEST_PROP(Stage, OpenAndCloseMatchOpenCv, (bool wide)) {
    const cv::Mat1f luma = randomLumas(anyPictureSize(), drawBetween(1, wide ? 90 : 8));
    const int open = drawBetween(0, wide ? 30 : 3);
    const int close = drawBetween(0, wide ? 80 : 4);
    const double threshold = drawBetween(10, 250);
    cv::Mat expected = luma < threshold;
    cv::morphologyEx(expected, expected, cv::MORPH_OPEN, cv::Mat1b::ones(2 * open + 1, 2 * open + 1));
    cv::morphologyEx(expected, expected, cv::MORPH_CLOSE, cv::Mat1b::ones(2 * close + 1, 2 * close + 1));
    const cv::Mat1b mask =
        stageRig().mask(lumaSignal(stageRig().upload(luma)), {.mode = Mode::level,
                                                              .polarity = Polarity::dark,
                                                              .threshold = threshold,
                                                              .open = radiusAsPercent(open, luma.size()),
                                                              .close = radiusAsPercent(close, luma.size())});
    RC_ASSERT(sameMask(mask, expected));
}

RC_GTEST_PROP(Stage, PolygonsBoundTheMaskEvenAfterAClosing, ()) {
    const cv::Mat1f black = cv::Mat1f::zeros(anyPictureSize());
    const auto anyPolygon = [] {
        Polygon corners(drawBetween(3, 7));
        for (Vec2& corner : corners) corner = {drawBetween(-200, 1200) / 1e3, drawBetween(-200, 1200) / 1e3};
        return corners;
    };
    const auto depthIn = [&](const Polygon& polygon, int x, int y) {
        std::vector<cv::Point2f> corners;
        for (const Vec2 corner : polygon) corners.emplace_back(corner.x * black.cols, corner.y * black.rows);
        return cv::pointPolygonTest(corners, cv::Point2f(x + 0.5, y + 0.5), true);
    };
    const DetectSettings settings{.mode = Mode::level,
                                  .polarity = Polarity::dark,
                                  .threshold = 128,
                                  .close = 10,
                                  .include = {anyPolygon()},
                                  .exclude = {anyPolygon()}};
    const cv::Mat1b mask = stageRig().mask(lumaSignal(stageRig().upload(black)), settings);
    int wrong = 0;
    for (int y = 0; y < mask.rows; ++y) {
        for (int x = 0; x < mask.cols; ++x) {
            const double depth =
                std::min(depthIn(settings.include[0], x, y), -depthIn(settings.exclude[0], x, y));
            wrong += std::abs(depth) > 1e-3 && (depth > 0) != (mask(y, x) != 0);
        }
    }
    RC_ASSERT(wrong == 0);
}

RC_GTEST_PROP(Stage, ColorIsTheLeastDistanceInYCbCrOverShades,
              (bool deep, std::uint8_t red, std::uint8_t green, std::uint8_t blue)) {
    const cv::Mat1f luma = randomLumas({drawBetween(1, 70), drawBetween(1, 9)});
    const cv::Mat1f pairs = randomLumas(luma.size() + cv::Size(1, 0));
    const Frame grey = footage::frameOf(luma, allocateHostMemory, deep);
    const Frame frame = makeFrame({grey.layout.size, deep, true}, stageRig().device.frameAllocator());
    std::ranges::copy(grey.memory->bytes(), frame.memory->bytes().begin());
    for (int y = 0; y < (luma.rows + 1) / 2; ++y)
        std::copy_n(pairs[y], (luma.cols + 1) / 2 * 2, frame.chromaRow(y));

    const cv::Vec3d target =
        cv::Matx33d(0.299 / 2, 0.587 / 2, 0.114 / 2, -0.168736, -0.331264, 0.5, 0.5, -0.418688, -0.081312) *
        cv::Vec3d(red, green, blue);
    const double deepestShade = 1 - 0.7 * std::min(std::hypot(target[1], target[2]) / 40, 1.0);
    cv::Mat1f distance(luma.size());
    for (int y = 0; y < luma.rows; ++y) {
        for (int x = 0; x < luma.cols; ++x) {
            const float* chroma = &pairs(y / 2, x / 2 * 2);
            const cv::Vec3d pixel(luma(y, x) / 2, chroma[0] - 128, chroma[1] - 128);
            distance(y, x) = 1000;
            for (int step = 0; step <= 40; ++step) {
                const double relight = std::lerp(1.0, 1 / deepestShade, step / 40.0);
                distance(y, x) = std::min<float>(distance(y, x), cv::norm(pixel * relight - target));
            }
        }
    }
    const double threshold = drawBetween(20, 150);
    const Evidence found =
        ColorMode(stageRig().tools)
            .evidence({stageRig().upload(frame)},
                      {.mode = Mode::color, .threshold = threshold, .color = {red, green, blue}, .close = 0});
    RC_ASSERT(cutsAt(stageRig().mask(*found.mask), -distance, -threshold, 0.5));
}

RC_GTEST_PROP(Stage, AGivenThresholdIsADifferenceOrRatioToTheBackground, (bool ratio, bool deep)) {
    const cv::Mat1f ground = randomLumas(anyPictureSize());
    // Most of the picture is as it was, or the change would count as noise.
    cv::Mat1f luma = ground.clone();
    randomLumas(ground.size()).copyTo(luma, randomLumas(ground.size(), 8) < 40);
    StageRig& rig = stageRig();
    rig.background.setBackground(footage::frameOf(ground, allocateHostMemory, deep), {});

    const Polarity polarity = *rc::gen::element(Polarity::dark, Polarity::bright, Polarity::both);
    const double threshold = drawBetween(0, 200);
    const Shot shot{rig.upload(luma, deep)};
    const Evidence found =
        rig.background.evidence(shot, {.mode = Mode::background,
                                       .polarity = polarity,
                                       .threshold = threshold,
                                       .comparison = ratio ? Comparison::ratio : Comparison::difference,
                                       .freezeBackground = true,
                                       .close = 0});
    RC_PRE(!ratio || cv::countNonZero(luma != ground) < 0.3 * luma.total());
    cv::Mat1f change = luma - ground;
    if (ratio) change = 100 * change / cv::max(ground, 24);
    const cv::Mat1f strength =
        polarity == Polarity::both ? cv::abs(change) : change * (polarity == Polarity::dark ? -1 : 1);
    RC_ASSERT(cutsAt(rig.mask(*found.mask), strength, threshold));
}

RC_GTEST_PROP(Stage, TheGroundIsWhatMostSamplesAgreeOn, (bool deep)) {
    const cv::Size size(drawBetween(40, 200), drawBetween(40, 90));
    const cv::Mat1f ground = randomLumas(size, 3) / 2 + 40;
    // In its middle the ground shows in four samples of eleven, where a median would fail.
    const cv::Rect busy(size.width / 4, size.height / 4, size.width / 3, size.height / 3);
    std::vector<Frame> samples;
    for (int i = 0; i < 11; ++i) {
        cv::Mat1f picture = ground.clone();
        if (i % 3) picture(busy) = 180 + 6 * i;
        samples.push_back(footage::frameOf(picture, allocateHostMemory, deep));
    }
    stageRig().background.prime(samples, {}, {.mode = Mode::background});
    const Frame primed = stageRig().background.background();
    int wrong = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) wrong += std::abs(primed.lumaAt(x, y) - ground(y, x)) > 1.5;
    }
    RC_ASSERT(wrong == 0);
}

RC_GTEST_PROP(Stage, SurveyFindsTheExtremesAndOtsusSplit, ()) {
    const cv::Mat1b subjects =
        randomLumas({drawBetween(100, 300), drawBetween(60, 90)}, 5) < drawBetween(60, 190);
    cv::Mat1f clean(subjects.size(), drawBetween(150, 200));
    clean.setTo(drawBetween(40, 90), subjects);
    const cv::Mat1b luma(footage::withNoise(clean, 18, 0));
    StageRig& rig = stageRig();
    const Survey survey = rig.tools.survey(lumaSignal(rig.upload(cv::Mat1f(luma))), {});
    RC_ASSERT(survey.extent().black == *std::min_element(luma.begin(), luma.end()));
    RC_ASSERT(survey.extent().white == *std::max_element(luma.begin(), luma.end()));
    cv::Mat cut;
    cv::threshold(luma, cut, 0, 255, cv::THRESH_OTSU);
    RC_ASSERT(cv::countNonZero(cut != (luma > survey.split().level)) < 0.02 * luma.total());
}

}  // namespace
}  // namespace blobscope
