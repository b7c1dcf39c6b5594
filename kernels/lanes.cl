// The primitives of labelling and compaction. A work-group of LANES work-items takes one strip of rows.
// On a CPU a group is one lane (SERIAL), which needs no scans, barriers or atomics.

#define STRIP_KERNEL kernel __attribute__((reqd_work_group_size(LANES, 1, 1))) void
#define HELPER static inline __attribute__((always_inline))
#define SERIAL (LANES == 1)
#define LANE ((uint)get_local_id(0))

// The lanes share out the indices from `begin` to `end`.
#define FOR_LANES(i, begin, end) for (uint i = (begin) + LANE; i < (end); i += LANES)
// The same, but all lanes make every pass, as scanLanes needs; so `i` may lie past the end.
#define FOR_ALL_LANES(i, begin, end) for (uint i = (begin) + LANE; i - LANE < (end); i += LANES)

// Neighbouring indices, from `x` to before `y`, where a lane gains from walking along them.
HELPER uint2 laneShare(uint count) {
    const uint share = (count + LANES - 1) / LANES;
    return min((uint2)(LANE, LANE + 1) * share, (uint2)count);
}

#define SCAN_ROW 16
#define DECLARE_SCAN_ROOM(name) local uint name[LANES + LANES / SCAN_ROW] __attribute__((aligned(16)))

// Waits until all lanes see each other's writes.
HELPER void syncLanes(void) {
#if !SERIAL
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

// Gives `*total` plus the values of the lanes before this one, and adds all lanes' values to `*total`.
HELPER uint scanLanes(uint value, uint* total, local uint* room) {
    uint before = *total;
#if SERIAL
    *total += value;
#else
    const uint row = LANE / SCAN_ROW;
    room[LANE] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint inRow = 0;
    for (uint i = 0; i < SCAN_ROW; ++i) inRow += i < LANE % SCAN_ROW ? room[row * SCAN_ROW + i] : 0;
    if (LANE % SCAN_ROW == SCAN_ROW - 1) room[LANES + row] = inRow + value;
    barrier(CLK_LOCAL_MEM_FENCE);
    before += inRow;
    for (uint i = 0; i < LANES / SCAN_ROW; ++i) {
        before += i < row ? room[LANES + i] : 0;
        *total += room[LANES + i];
    }
#endif
    return before;
}

HELPER uint sumLanes(uint value, local uint* room) {
    uint total = 0;
    scanLanes(value, &total, room);
    return total;
}

// The sum of the first `count` values. Each group adds up the strips before its own, which saves the
// launch that a scan would take.
HELPER uint sumFirst(global const uint* values, uint count, local uint* room) {
    uint sum = 0;
    FOR_LANES(i, 0, count) sum += values[i];
    return sumLanes(sum, room);
}

#if ON_GPU && defined(cl_khr_int64_base_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
HELPER void atomicAddLong(global ulong* sum, ulong value) {
    atom_add(sum, value);
}
#else
HELPER void atomicAddLong(global ulong* sum, ulong value) {
    global uint* halves = (global uint*)sum;
    const uint low = (uint)value;
    const uint carry = atomic_add(halves, low) > ~low;
    atomic_add(halves + 1, (uint)(value >> 32) + carry);
}
#endif

HELPER uint countBits(ulong bits) {
    return (uint)popcount(bits);
}

// Each of these is one x86 instruction, which compilers do not find from the portable form.
#if !ON_GPU && defined(__SSE2__) && __clang_major__ >= 15
HELPER uint lowestBit(ulong bits) {
    return __builtin_ctzl(bits);
}

HELPER uint bytesAbove(uchar16 bytes, uchar level) {
    return __builtin_ia32_pmovmskb128(bytes > level);
}

HELPER uint sumBytes(uchar16 bytes) {
    return __builtin_reduce_add(__builtin_convertvector(bytes, uint16));
}
#else
HELPER uint lowestBit(ulong bits) {
    return 63 - (uint)clz(bits & -bits);
}

// One bit for each byte above the level: the carry of adding what the level lacks to 255.
HELPER uint bytesAbove(uchar16 bytes, uchar level) {
    const uint4 words = as_uint4(bytes);
    const uint lack = (255u - level) * 0x01010101u;
    const uint4 lowSums = (words & 0x7f7f7f7fu) + (lack & 0x7f7f7f7fu);
    const uint4 carries = ((words & lack) | ((words | lack) & lowSums)) & 0x80808080u;
    const uint4 nibbles = carries * 0x00204081u >> 28;
    return nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12;
}

HELPER uint sumBytes(uchar16 bytes) {
    const uint4 pairs = (as_uint4(bytes) & 0x00ff00ffu) + (as_uint4(bytes) >> 8 & 0x00ff00ffu);
    return (pairs.x + pairs.y + pairs.z + pairs.w) * 0x00010001u >> 16;
}
#endif
