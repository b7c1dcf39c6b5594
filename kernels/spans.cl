// Work on a picture in spans of 16 pixels.
//
// Rows are dimension 1. Along a row a GPU has an item for each span, and a CPU one for them all.
// Only operations that IEEE 754 rounds in one way are used, so every device gives the same bits.
#pragma OPENCL FP_CONTRACT OFF

#define FOR_EACH_COLUMN(column, count) \
    for (int column = get_global_id(0); column < (count); column += get_global_size(0))
#define SPAN_LANES ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#define INLINE static inline __attribute__((always_inline))

// Quicker than fmin and fmax, which look after NaNs.
INLINE float16 lower(float16 a, float16 b) {
    return a < b ? a : b;
}

INLINE float16 higher(float16 a, float16 b) {
    return a > b ? a : b;
}

INLINE ushort packBits(int16 truths) {
    const int16 bits = truths & ((int16)1 << SPAN_LANES);
    const int8 eight = bits.lo | bits.hi;
    const int4 four = eight.lo | eight.hi;
    const int2 two = four.lo | four.hi;
    return two.x | two.y;
}

INLINE int16 unpackBits(int bits) {
    return (bits & ((int16)1 << SPAN_LANES)) != 0;
}

INLINE float laneOf(float16 values, int lane) {
    float lanes[16];
    vstore16(values, 0, lanes);
    return lanes[lane];
}
