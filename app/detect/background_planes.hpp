#pragma once

#include <vector>

#include "compute/pinned_memory.hpp"
#include "detect/background_data.hpp"
#include "detect/device_data.hpp"
#include "detect/labeller.hpp"
#include "detect/row_kernels.hpp"

namespace blobscope {

// The kernels of kernels/background.
cl::Program buildBackgroundProgram(const Device& device, const std::string& options);

// What the device tells of a frame.
struct FrameReport {
    CameraFit camera;
    double contrast = 0;  // of its subjects, in units; 0 if there are none
    double relativeContrast = 0;
    // In samples: their cells that one polarity would miss.
    std::size_t notBrighter = 0;
    std::size_t notDarker = 0;
};

// The background model's memory on the device, and the kernel sequences on it. At first nothing is known.
// Calls only enqueue, unless they say so. One thread at a time.
class BackgroundPlanes {
public:
    BackgroundPlanes(RowKernels& kernels, const FrameLayout& frame);
    ~BackgroundPlanes();
    BackgroundPlanes(const BackgroundPlanes&) = delete;
    BackgroundPlanes& operator=(const BackgroundPlanes&) = delete;

    const CellLayout& layout() const { return layout_; }
    ColorMatrix matrix() const { return picture_.layout.matrix; }
    void forget();
    void lookOnlyAt(const std::vector<Polygon>& include, const std::vector<Polygon>& exclude);

    // The steps of a frame, in order. They change nothing that was learned.
    void fitCamera(const DeviceFrame& picture, const BackgroundRules& rules);
    void judgeCells();
    void fetchReport();
    // `filtered`, unless it is null, stands for the difference.
    void cut(const cl::Buffer& filtered, const cl::Buffer& allowed, const cl::Buffer& mask);
    // Once the queue has finished.
    FrameReport report() const;

    // These three write planes for a Signal.
    void writeDifference(cl::Buffer& plane);
    void writeRoots(SeenPlane source, cl::Buffer& plane);
    // A deep frame with colour.
    void paintGround(const CameraFit& camera, cl::Buffer& picture);

    void learn(const BackgroundRules& rules, const CameraFit& camera);
    // Brings all that was learned into this camera's light.
    void rebase(const CameraFit& camera);
    // Moves the ground alone towards a picture, at the rates in a plane of `rates`.
    void blendIn(const DeviceFrame& picture, const CameraFit& camera, const cl::Buffer& rates, int plane);
    void setSupport(float seconds);

    // Runs a kernel over the cells, with the last rules.
    template <typename... Args>
    void runOnCells(std::string_view name, const Args&... args) {
        run(name, layout_.columns, layout_.rows, args...);
    }
    // Planes in which nothing is known.
    cl::Buffer makePlanes(std::size_t count) const;

private:
    template <typename... Args>
    void run(std::string_view name, int columns, int rows, const Args&... args) {
        kernels_.run(name, columns, rows, layout_, rules_, learned_, seen_, args...);
    }
    void show(const DeviceFrame& picture);
    void fillUnknown(const cl::Buffer& buffer) const;

    RowKernels& kernels_;
    CellLayout layout_;
    BackgroundRules rules_;
    DeviceFrame picture_;
    cl::Buffer ground_;
    cl::Buffer learned_;
    cl::Buffer seen_;
    cl::Buffer looksAt_;
    std::vector<Polygon> include_;
    std::vector<Polygon> exclude_;
    cl::Buffer levels_;
    cl::Buffer tallies_;
    Labeller regions_;
    std::size_t lanes_;
    std::unique_ptr<PinnedMemory> reportOnHost_;
    cl::Buffer report_;
};

}  // namespace blobscope
