#pragma once

#include "compute/opencl.hpp"
#include "core/frame.hpp"

// What the host and the background model's kernels both know. Mirrored and explained in
// kernels/background/cells.cl.
namespace blobscope {

constexpr int cellMargin = 16;    // cells around each plane
constexpr int farthestShift = 7;  // cells that the camera may move

enum class LearnedPlane { support = 11, learningRate = 13, count = 15 };
enum class SeenPlane { noise = 11, substance = 15, count = 22 };
// Of kernels/background/consensus.cl.
enum class SamplePlane { rate = 4, count = 5 };

struct CellLayout {
    explicit CellLayout(const FrameLayout& frame);

    Size size() const { return {width, height}; }
    Size grid() const { return {columns, rows}; }
    int groundMargin() const { return (farthestShift + 1) * cell; }
    Size groundSize() const { return {groundPitch, height + 2 * groundMargin()}; }
    std::size_t planeBytes() const { return planeSize * sizeof(cl_float); }

    cl_int width, height, spans, deep, color;
    cl_int cell, columns, rows, pitch, planeSize;
    cl_int groundPitch, groundOrigin;
};

struct CameraFit {
    cl_float gain = 1, offset = 0;
    cl_float blueCast = 0, redCast = 0;
    cl_float shiftX = 0, shiftY = 0;
    cl_float lumaNoise = 0, chromaNoise = 0;
    enum Verdict : cl_int { explained, strange, burntOut } verdict = explained;
};

struct BackgroundRules {
    CameraFit last;
    cl_float strangeGain = 0, strangeLumaNoise = 0, strangeChromaNoise = 0;
    cl_float usualLumaNoise = 0;
    cl_float restingShiftX = 0, restingShiftY = 0;
    cl_float contrast = 0, relativeContrast = 0;
    cl_float faintestContrast = 0, roundRadius = 0;
    cl_float seconds = 1, elapsed = 0, trust = 1, age = 0;
    cl_float black = 0, unit = 1;
    cl_float noiseMargin = 0, contrastShare = 0, adaptTime = 0, holdTime = 0;
    cl_float threshold = -1;
    cl_int byRatio = 0, dropsShadows = 0, frozen = 0, heuristics = 0;
    cl_int side = 0;
    cl_int rehearsal = 0;
};

struct RowContrast {
    cl_uint weight, contrast, relativeContrast;
    cl_uint notBrighter, notDarker;
};

}  // namespace blobscope
