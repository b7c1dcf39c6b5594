// What all kernels of the background model share. Follows spans.cl, lanes.cl and tuning.cl.
//
// The model keeps a luma for each pixel, the ground, and all else for each cell of 2x2 to 16x16 pixels.
// `learned` holds the planes that last, in the scene's place; `seen` those of one frame, in the frame's.
// Every plane has a margin, and NaN there or anywhere means that nothing is known.

// The types down to Rules mirror app/detect/background_data.hpp.
enum {
    GROUND_BLUE,
    GROUND_RED,
    LUMA_VARIANCE,
    CHROMA_VARIANCE,
    PEAK_VARIANCE,
    POOLED_VARIANCE,
    RESTING_LUMA,  // what the cell has shown since it last moved
    RESTING_BLUE,
    RESTING_RED,
    STILL_FOR,
    COVERED_FOR,
    SUPPORT,   // seconds for which the ground has been seen; negative where samples left it in doubt
    DIFFERED,  // in the last frame learned
    LEARNING_RATE,
    REFERENCE,  // the ground's luma in the place of the last frame
};

enum {
    LUMA,
    BLUE,
    RED,
    BAND,        // in column 0: the flicker's gain on the row
    UNLIT_LUMA,  // the ground as it is stored
    EXPECTED_LUMA,
    EXPECTED_BLUE,
    EXPECTED_RED,
    GROUND_RANGE,
    LOWEST_DIFFERENCE,
    HIGHEST_DIFFERENCE,
    NOISE,
    DISTANCE,           // from the ground, in lumas
    RELATIVE_DISTANCE,  // the same as a share of the light, which under a shadow shows no texture
    CHANGE,
    SUBSTANCE,
    STILL_NOW,
    STILL_AROUND,
    KIND,
    ROLE,
    THRESHOLD,
    POOLED_DIFFERENCE,
};

// Heuristic in app/settings/detect_settings.hpp.
enum {
    COLOR = 1 << 0,
    LOCAL_NOISE = 1 << 1,
    EXPOSURE = 1 << 2,
    WHITE_BALANCE = 1 << 3,
    FLICKER = 1 << 4,
    STABILISATION = 1 << 5,
    SHADE = 1 << 6,
    ENCLOSURE = 1 << 7,
    HYSTERESIS = 1 << 8,
    GHOSTS = 1 << 9,
    LAMPS = 1 << 10,
    SCENE_CHANGE = 1 << 11,
    FAINT_PARTS = 1 << 12,
    POOLING = 1 << 13,
    PEAKS = 1 << 14,
    BLINKS = 1 << 15,
};

typedef struct {
    int width, height, spans, deep, color;
    int cell, columns, rows, pitch, planeSize;
    int groundPitch, groundOrigin;
} Layout;

// How the camera shows the model in one frame: a pixel at x is gain * ground(x + shift) + offset.
typedef struct {
    float gain, offset;
    float blueCast, redCast;  // chroma for each luma
    float shiftX, shiftY;
    float lumaNoise, chromaNoise;  // of a calm cell
    int verdict;
} Camera;

enum { EXPLAINED, STRANGE, BURNT_OUT };

typedef struct {
    Camera last;
    float strangeGain, strangeLumaNoise, strangeChromaNoise;
    float usualLumaNoise;
    float restingShiftX, restingShiftY;
    float contrast, relativeContrast;     // of the usual subject
    float faintestContrast, roundRadius;  // KnownSubjects in app/detect/known_subjects.hpp
    float seconds, elapsed;  // since the last frame learned: what it counts for, and what has passed
    float trust;             // the share that this frame counts for
    float age;
    float black, unit;
    float noiseMargin, contrastShare, adaptTime, holdTime;
    float threshold;  // negative for `auto`
    int byRatio, dropsShadows, frozen, heuristics;
    int side;       // -1 if only darker things count, 1 if only brighter ones
    int rehearsal;  // the frame is a sample, far from the one before it
} Rules;

// For each row of cells, sums over its subjects' cells, weighted by the square of their contrast.
typedef struct {
    uint weight, contrast, relativeContrast;
    uint notBrighter, notDarker;  // plain counts of the strong cells
} RowContrast;

typedef struct {
    Camera camera;
    RowContrast rows[];
} Report;

// The bits of KIND and of ROLE.
enum { CHANGED = 1, SOLID = 2, WRONG_SIDE = 4, IGNORED = 8 };
enum { COVERED = 1, SUBJECT = 2, ADOPTED = 4, GHOST = 8 };

#define MODEL const Layout layout, const Rules rules, global float *learned, global float *seen
#define PASS_MODEL layout, rules, learned, seen
#define USES(heuristic) ((rules.heuristics & (heuristic)) != 0)
#define LEARNED(plane, index) (learned + (plane)*layout.planeSize + (index))
#define SEEN(plane, index) (seen + (plane)*layout.planeSize + (index))
#define FLAGS(plane, index) ((global int*)SEEN(plane, index))
#define SQUARE(value) ((value) * (value))
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define MOST(a, b) ((a) > (b) ? (a) : (b))
#define BRIGHTEST 255.0f
#define BURNT 253.0f
#define NEVER 1e30f
#define LEVELS 16384.0f

// A GPU's item takes one cell, and a CPU's 16 at a time.
#if ON_GPU
#define STRIDE 1
typedef float Floats;
typedef int Ints;
#define LOAD(pointer) (*(pointer))
#define STORE(values, pointer) (*(pointer) = (values))
#define COLUMNS_FROM(x) (x)
#define ANY(truths) (truths)
#define LOAD_BYTES(from) ((int)*(from))
#define STORE_SHORTS(values, to) (*(to) = (ushort)(values))
#else
#define STRIDE 16
typedef float16 Floats;
typedef int16 Ints;
#define LOAD(pointer) vload16(0, pointer)
#define STORE(values, pointer) vstore16(values, 0, pointer)
#define COLUMNS_FROM(x) ((x) + SPAN_LANES)
#define ANY(truths) packBits(truths)
#define LOAD_BYTES(from) convert_int16(vload16(0, from))
#define STORE_SHORTS(values, to) vstore16(convert_ushort16(convert_int16(values)), 0, to)
#endif
#define FOR_EACH_STRIDE(x) \
    for (int x = get_global_id(0) * STRIDE; x < layout.columns; x += get_global_size(0) * STRIDE)
// Keeps the margin clear.
#define PUT(values, pointer) STORE(COLUMNS_FROM(x) < layout.columns ? (values) : (Floats)NAN, pointer)

INLINE Floats least(Floats a, Floats b) {
    return a < b ? a : b;
}

INLINE Floats most(Floats a, Floats b) {
    return a > b ? a : b;
}

INLINE Floats square(Floats value) {
    return value * value;
}

INLINE Floats knownOr(Floats value, Floats otherwise) {
    return value == value ? value : otherwise;
}

INLINE int cellIndex(const Layout layout, int x, int y) {
    return (y + CELL_MARGIN) * layout.pitch + x + CELL_MARGIN;
}

// The i-th of the 3x3 cells.
INLINE int neighbour(const Layout layout, int index, int i) {
    return index + (i / 3 - 1) * layout.pitch + i % 3 - 1;
}

INLINE float bandOfRow(MODEL, int row) {
    return *SEEN(BAND, cellIndex(layout, 0, row));
}

INLINE int nearest(float value) {
    return (int)floor(value + 0.5f);
}

// From a cell's index in `seen` to that in `learned`.
INLINE int cellShift(const Layout layout, const Camera camera) {
    return nearest(camera.shiftY / layout.cell) * layout.pitch + nearest(camera.shiftX / layout.cell);
}

// From the lowest to the highest of the 3x3 cells.
INLINE Floats rangeAround(const Layout layout, global const float* centre) {
    const Floats own = LOAD(centre);
    Floats lowest = own;
    Floats highest = own;
#pragma unroll
    for (int i = 0; i < 9; ++i) {
        const Floats value = LOAD(centre + neighbour(layout, 0, i));
        lowest = least(value, lowest);
        highest = most(value, highest);
    }
    return highest - lowest;
}

// The light that a luma stands for. The addend keeps the noise of black out of ratios.
#define LIGHT_OF(luma) (((luma) < rules.black ? 0.0f : (luma)-rules.black) + 8 * rules.unit)

// A ratio takes any darker ground as this bright, since noise alone would be a large percentage of it.
#define DIMMEST_GROUND(camera) MOST(24 * rules.unit, 16 * layout.cell * camera.lumaNoise)
