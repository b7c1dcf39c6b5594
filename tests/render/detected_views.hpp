#pragma once

#include "render/stage.hpp"
// After glad, so that it includes no GL header of its own.
#include <GLFW/glfw3.h>

#include <opencv2/imgproc.hpp>

#include "compute/device.hpp"
#include "detect/detector.hpp"
#include "geometry/outlines.hpp"

// Views from the real detector, under the window system's GL, where CL/GL sharing can work.
namespace blobscope::test {

class HiddenWindow {
public:
    HiddenWindow() {
        if (!glfwInit()) return;
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        window_ = glfwCreateWindow(64, 64, "", nullptr, nullptr);
        if (!window_) return;
        glfwMakeContextCurrent(window_);
        loadGl(glfwGetProcAddress);
    }
    ~HiddenWindow() { glfwTerminate(); }

    explicit operator bool() const { return window_ != nullptr; }

private:
    GLFWwindow* window_ = nullptr;
};

// Dark discs in rows and columns, on a light ground of many colours.
inline Frame discsFrame(const Device& device, const FrameLayout& layout, Size grid, int radius, Vec2 shift) {
    const Size size = layout.size;
    Frame frame = makeFrame(layout, device.frameAllocator());
    cv::Mat luma(size.height, size.width, layout.deep ? CV_16U : CV_8U, frame.lumaRow(0),
                 layout.lumaBytes() / size.height);
    const int unit = layout.deep ? 257 : 1;
    cv::randu(luma, 190 * unit, 220 * unit);
    for (int row = 1; row <= grid.height; ++row)
        for (int column = 1; column <= grid.width; ++column) {
            const cv::Point center(shift.x + size.width * column / (grid.width + 1.0),
                                   shift.y + size.height * row / (grid.height + 1.0));
            cv::circle(luma, center, radius, 50 * unit, cv::FILLED);
        }
    for (int y = 0; layout.color && y < layout.chromaSize().height; ++y)
        for (int x = 0; x < layout.chromaSize().width * 2; ++x)
            frame.chromaRow(y)[x] = 100 + (x % 2 ? y : x) % 50;
    return frame;
}

inline DetectSettings darkPixels() {
    return {.mode = Mode::level, .polarity = Polarity::dark, .threshold = 128, .close = 0, .minArea = 1};
}

// With the points both on the host and in the scene. Ids count the blobs.
inline View detectedView(Detector& detector, const Frame& frame, const DetectSettings& settings) {
    Detection found;
    detector.detect(frame, settings, {.runs = true, .points = true, .scene = true}, found);
    FrameResult result{.size = frame.layout.size, .points = found.points};
    for (const Blob& blob : found.blobs) {
        result.blobIds.push_back(result.blobIds.size() + 1);
        result.tracks.push_back({.id = result.blobIds.back(),
                                 .center = blob.center,
                                 .box = blob.box,
                                 .age = std::chrono::hours(1)});
    }
    OutlineTracer().trace(found.runs, result.blobIds, settings.connectivity, {}, result.outlines);
    View view = viewOf(std::move(result), frame);
    view.scene = found.scene;
    return view;
}

// So that a Renderer can only draw it through sharing.
inline View withoutHostCopies(View view) {
    auto result = std::make_shared<FrameResult>(*view.result);
    result->points.clear();
    view.result = result;
    view.picture = {};
    return view;
}

}  // namespace blobscope::test
