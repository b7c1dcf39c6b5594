#include "detect/background_planes.hpp"

#include <fmt/core.h>

#include <cstring>

#include "detect/mask_canvas.hpp"
#include "detect/signal.hpp"

namespace blobscope {
namespace {

constexpr int fitLanes = 256;

// The model has about as many cells at any picture size, so that one set of values serves all sizes.
int cellSideFor(Size size) {
    constexpr std::size_t mostCells = 60'000;
    int side = 2;
    while (side < spanWidth && size.area() > mostCells * side * side) side *= 2;
    return side;
}

std::size_t reportBytes(const CellLayout& layout) {
    return sizeof(CameraFit) + layout.rows * sizeof(RowContrast);
}

}  // namespace

cl::Program buildBackgroundProgram(const Device& device, const std::string& options) {
    return device.program(
        {"spans.cl",
         "lanes.cl",
         "strips.cl",
         "runs.cl",
         "union_find.cl",
         "sums.cl",
         "background/tuning.cl",
         "background/cells.cl",
         "background/pixels.cl",
         "background/probes.cl",
         "background/flicker.cl",
         "background/camera.cl",
         "background/noise.cl",
         "background/shade.cl",
         "background/evidence.cl",
         "background/rims.cl",
         "background/regions.cl",
         "background/thresholds.cl",
         "background/necks.cl",
         "background/learning.cl",
         "background/consensus.cl"},
        fmt::format("{} -D CELL_MARGIN={} -D FARTHEST_SHIFT={} {}", StripPlan(device, fitLanes).defines(),
                    cellMargin, farthestShift, options));
}

CellLayout::CellLayout(const FrameLayout& frame)
    : width(frame.size.width),
      height(frame.size.height),
      spans(frame.pitch() / spanWidth),
      deep(frame.deep),
      color(frame.color),
      cell(cellSideFor(frame.size)),
      columns(divideUp(width, cell)),
      rows(divideUp(height, cell)),
      pitch(divideUp(columns, spanWidth) * spanWidth + 2 * cellMargin),
      planeSize(pitch * (rows + 2 * cellMargin)),
      groundPitch(frame.pitch() + 2 * groundMargin()),
      groundOrigin(groundMargin() * (groundPitch + 1)) {}

BackgroundPlanes::BackgroundPlanes(RowKernels& kernels, const FrameLayout& frame)
    : kernels_(kernels),
      layout_(frame),
      seen_(makePlanes(static_cast<std::size_t>(SeenPlane::count))),
      regions_(kernels.device(), kernels.queue()),
      lanes_(StripPlan(kernels.device(), fitLanes).lanes()),
      reportOnHost_(std::make_unique<PinnedMemory>(kernels.queue(), reportBytes(layout_), !kernels.onGpu())) {
    kernels_.reserve(ground_, layout_.groundSize().area() * sizeof(cl_float));
    kernels_.reserve(learned_, static_cast<std::size_t>(LearnedPlane::count) * layout_.planeBytes());
    kernels_.reserve(levels_, FrameLayout{.size = layout_.grid(), .deep = true}.bytes());
    kernels_.reserve(tallies_,
                     Size{divideUp(layout_.columns, 2) + 1, layout_.rows}.area() * sizeof(cl_int16));
    if (const cl::Buffer* inPlace = reportOnHost_->inPlace(kernels.device().context())) report_ = *inPlace;
    kernels_.reserve(report_, reportBytes(layout_));
    forget();
}

// The device may still be writing the report. The C call cannot throw.
BackgroundPlanes::~BackgroundPlanes() {
    clFinish(kernels_.queue()());
}

cl::Buffer BackgroundPlanes::makePlanes(std::size_t count) const {
    cl::Buffer planes = kernels_.device().makeBuffer(count * layout_.planeBytes());
    fillUnknown(planes);
    return planes;
}

// This NaN also reads as no flags.
void BackgroundPlanes::fillUnknown(const cl::Buffer& buffer) const {
    kernels_.queue().enqueueFillBuffer(buffer, cl_uint{0x7fc00000}, 0, buffer.getInfo<CL_MEM_SIZE>());
}

void BackgroundPlanes::forget() {
    fillUnknown(ground_);
    fillUnknown(learned_);
}

void BackgroundPlanes::setSupport(float seconds) {
    const std::size_t start = static_cast<std::size_t>(LearnedPlane::support) * layout_.planeBytes();
    kernels_.queue().enqueueFillBuffer(learned_, seconds, start, layout_.planeBytes());
}

// A cell counts if any of its pixels does.
void BackgroundPlanes::lookOnlyAt(const std::vector<Polygon>& include, const std::vector<Polygon>& exclude) {
    if (looksAt_() && include == include_ && exclude == exclude_) return;
    const bool everywhere = include.empty() && exclude.empty();
    std::vector<cl_uchar> cells(layout_.planeSize, everywhere);
    if (!everywhere) {
        const MaskCanvas region = paintRegion(include, exclude, layout_.size());
        for (int y = 0; y < layout_.height; ++y) {
            cl_uchar* row = &cells[(y / layout_.cell + cellMargin) * layout_.pitch + cellMargin];
            for (int x = 0; x < layout_.width; ++x) row[x / layout_.cell] |= region.isSet(x, y);
        }
    }
    kernels_.write(looksAt_, cells);
    include_ = include;
    exclude_ = exclude;
}

void BackgroundPlanes::show(const DeviceFrame& picture) {
    picture_ = picture;
    layout_ = CellLayout(picture.layout);
}

void BackgroundPlanes::fitCamera(const DeviceFrame& picture, const BackgroundRules& rules) {
    show(picture);
    rules_ = rules;
    run("shrinkFrame", layout_.spans, layout_.rows, picture_.pixels);
    kernels_.runGroup("fitCamera", lanes_, layout_, rules_, learned_, seen_, looksAt_, report_);
}

void BackgroundPlanes::judgeCells() {
    run("compareFrame", layout_.spans, layout_.rows, picture_.pixels, ground_, report_);
    runOnCells("weighCells", report_);
    runOnCells("markCells", looksAt_, levels_, tallies_);
    const Components found = regions_.components({layout_.grid(), levels_, {}, {.deep = 1}});
    for (const std::string_view kernel : {"tallyRegions", "judgeRegions"}) {
        runOnCells(kernel, report_, found.mask, found.edgesBefore, found.runParts, found.partParents,
                   found.sums, tallies_);
    }
}

void BackgroundPlanes::cut(const cl::Buffer& filtered, const cl::Buffer& allowed, const cl::Buffer& mask) {
    runOnCells("setThresholds");
    if (rules_.roundRadius > 0 && rules_.threshold < 0) runOnCells("cutNecks");
    run("cutDifference", layout_.spans, layout_.rows, picture_.pixels, ground_, report_, filtered, allowed,
        mask);
}

void BackgroundPlanes::fetchReport() {
    if (reportOnHost_->inPlace(kernels_.device().context())) return;
    const std::span<std::uint8_t> bytes = reportOnHost_->bytes();
    kernels_.queue().enqueueReadBuffer(report_, CL_FALSE, 0, bytes.size(), bytes.data());
}

FrameReport BackgroundPlanes::report() const {
    const std::uint8_t* bytes = reportOnHost_->bytes().data();
    FrameReport report{*reinterpret_cast<const CameraFit*>(bytes)};
    double weight = 0;
    for (const RowContrast& row :
         std::span(reinterpret_cast<const RowContrast*>(bytes + sizeof(CameraFit)), layout_.rows)) {
        report.notBrighter += row.notBrighter;
        report.notDarker += row.notDarker;
        weight += row.weight;
        report.contrast += 256.0 * row.contrast;
        report.relativeContrast += row.relativeContrast;
    }
    report.contrast /= std::max(weight, 1.0);
    report.relativeContrast /= std::max(weight, 1.0);
    return report;
}

void BackgroundPlanes::writeDifference(cl::Buffer& plane) {
    kernels_.reserve(plane, Formula(Formula::plane, picture_.layout).planeBytes());
    run("writeDifference", layout_.spans, layout_.height, picture_.pixels, ground_, report_, plane);
}

void BackgroundPlanes::writeRoots(SeenPlane source, cl::Buffer& plane) {
    kernels_.reserve(plane, Formula(Formula::plane, picture_.layout).planeBytes());
    run("writeRoots", layout_.spans, layout_.height, static_cast<cl_int>(source), plane);
}

void BackgroundPlanes::paintGround(const CameraFit& camera, cl::Buffer& picture) {
    kernels_.reserve(picture, FrameLayout{layout_.size(), true, true}.bytes());
    run("paintGround", layout_.spans, layout_.height, ground_, camera, picture);
}

void BackgroundPlanes::learn(const BackgroundRules& rules, const CameraFit& camera) {
    rules_ = rules;
    runOnCells("learnCells", camera);
    blendIn(picture_, camera, learned_, static_cast<int>(LearnedPlane::learningRate));
}

void BackgroundPlanes::rebase(const CameraFit& camera) {
    runOnCells("rebaseCells", camera);
    run("rebasePixels", layout_.groundPitch / spanWidth, layout_.groundSize().height, camera, ground_);
}

void BackgroundPlanes::blendIn(const DeviceFrame& picture, const CameraFit& camera, const cl::Buffer& rates,
                               int plane) {
    show(picture);
    run("learnPixels", layout_.spans, layout_.rows, picture_.pixels, ground_, camera, rates, plane);
}

}  // namespace blobscope
