// The integer sums that describe a set of pixels. Their order does not matter, so all devices agree.

// As in blob_sums.hpp.
typedef struct {
    ulong x, y, xx, xy, yy, luma;
    uint area;
    uint left, top, right, bottom;  // inclusive
    uint firstPart;
} Sums;

HELPER Sums emptySums(uint part) {
    const Sums sums = {.left = UINT_MAX, .top = UINT_MAX, .firstPart = part};
    return sums;
}

// Of one part.
HELPER Sums combineSums(Sums a, Sums b) {
    a.x += b.x;
    a.y += b.y;
    a.xx += b.xx;
    a.xy += b.xy;
    a.yy += b.yy;
    a.luma += b.luma;
    a.area += b.area;
    a.left = min(a.left, b.left);
    a.top = min(a.top, b.top);
    a.right = max(a.right, b.right);
    a.bottom = max(a.bottom, b.bottom);
    return a;
}

HELPER void atomicAddSums(global Sums* to, Sums sums) {
    // Bounds only widen, so a stale look at them can spare an atomic but never miss one.
    const Sums seen = *to;
    atomicAddLong(&to->x, sums.x);
    atomicAddLong(&to->y, sums.y);
    atomicAddLong(&to->xx, sums.xx);
    atomicAddLong(&to->xy, sums.xy);
    atomicAddLong(&to->yy, sums.yy);
    atomicAddLong(&to->luma, sums.luma);
    atomic_add(&to->area, sums.area);
    if (sums.left < seen.left) atomic_min(&to->left, sums.left);
    if (sums.top < seen.top) atomic_min(&to->top, sums.top);
    if (sums.right > seen.right) atomic_max(&to->right, sums.right);
    if (sums.bottom > seen.bottom) atomic_max(&to->bottom, sums.bottom);
    if (sums.firstPart < seen.firstPart) atomic_min(&to->firstPart, sums.firstPart);
}

// Rows count from `top`.
HELPER Sums sumsOfSpan(Span span, uint top, uint luma) {
    const uint y = Y_OF(span.start) - top;
    const uint left = X_OF(span.start);
    const uint right = X_OF(span.end) - 1;
    const uint area = span.end - span.start;
    const uint sumX = (left + right) * area / 2;
    const ulong sumXX = (ulong)(left * right) * area + (ulong)((area - 1) * area) * (2 * area - 1) / 6;
    const Sums sums = {sumX,  y * area, sumXX, (ulong)sumX * y, (ulong)(y * y) * area, luma, area, left, y,
                       right, y,        0};
    return sums;
}

// `begin` and `end` count samples from the start of the plane.
HELPER uint sumSamples(global const uchar* luma, bool deep, uint begin, uint end) {
    uint sum = 0;
    if (deep) {
        for (uint i = begin; i < end; ++i) sum += ((global const ushort*)luma)[i];
        return sum;
    }
    const char16 offsets = (char16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (uint chunk = begin / 16; chunk * 16 < end; ++chunk) {
        const char from = max((int)(begin - chunk * 16), 0);
        const char to = min(end - chunk * 16, 16u);
        sum += sumBytes(loadBytes(luma, chunk) & as_uchar16((offsets >= from) & (offsets < to)));
    }
    return sum;
}

HELPER uint sumWord(global const uchar* luma, bool deep, uint word) {
    if (deep) return sumSamples(luma, deep, word * 64, word * 64 + 64);
    uint sum = 0;
#pragma unroll
    for (uint i = 0; i < 4; ++i) sum += sumBytes(loadBytes(luma, word * 4 + i));
    return sum;
}

typedef struct {
    global const uchar* samples;
    bool deep;
    global const uint* ofFullWords;  // so that no lane has to walk along a whole row
} Luma;

HELPER uint lumaOfSpan(Luma luma, uint rowWords, Span span) {
    const uint begin = Y_OF(span.start) * rowWords * 64 + X_OF(span.start);
    const uint end = begin + (span.end - span.start);
    const uint firstFull = (begin + 63) / 64;
    const uint endFull = end / 64;
    if (firstFull >= endFull) return sumSamples(luma.samples, luma.deep, begin, end);
    uint sum = sumSamples(luma.samples, luma.deep, begin, firstFull * 64) +
               sumSamples(luma.samples, luma.deep, endFull * 64, end);
    for (uint word = firstFull; word < endFull; ++word) sum += luma.ofFullWords[word];
    return sum;
}
