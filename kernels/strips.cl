// Where a strip's data lie, and how its mask is read. Masks are taken 64 pixels at a time here.
//
// Each strip owns a range of slots, enough for its worst case, and fills it from the front. So runs and
// parts are numbered in raster order without a scan over the whole picture.

typedef struct {
    uint index;
    uint width;
    uint rowWords;
    uint top, bottom;  // ranges exclude their ends
    uint firstWord, endWord;
    uint firstSlot;
} Strip;

// Strips in strips.hpp.
typedef struct {
    uint width, height;
    uint rows;
} Grid;

HELPER uint stripSlots(Grid grid) {
    return grid.rows * ((grid.width + 1) / 2) + 1;
}

HELPER Strip ownStrip(Grid grid) {
    Strip strip;
    strip.index = get_group_id(0);
    strip.width = grid.width;
    strip.rowWords = (grid.width + 63) / 64;
    strip.top = strip.index * grid.rows;
    strip.bottom = min(strip.top + grid.rows, grid.height);
    strip.firstWord = strip.top * strip.rowWords;
    strip.endWord = strip.bottom * strip.rowWords;
    strip.firstSlot = strip.index * stripSlots(grid);
    return strip;
}

// The one that learns how long a list is.
HELPER bool isLastStripsLeader(void) {
    return get_group_id(0) == get_num_groups(0) - 1 && LANE == 0;
}

// A pixel as y << 16 | x, which sorts in raster order.
typedef uint Place;
#define ROW_STEP 0x10000u
#define X_OF(place) ((place) % ROW_STEP)
#define Y_OF(place) ((place) / ROW_STEP)

HELPER Place placeOfWord(Strip strip, uint word) {
    return word / strip.rowWords * ROW_STEP + word % strip.rowWords * 64;
}

// As in mask_source.hpp.
typedef struct {
    uint level;  // the samples above it are foreground, if no mask is given
    uint deep;
    uint invert;
} Cut;

HELPER uchar16 loadBytes(global const uchar* samples, uint chunk) {
    return as_uchar16(((global const uint4*)samples)[chunk]);
}

HELPER ulong cutWord(global const uchar* luma, uint word, Cut cut) {
    ulong bits = 0;
    if (cut.deep) {
#pragma unroll
        for (uint i = 0; i < 4; ++i) {
            const short16 above = ((global const ushort16*)luma)[word * 4 + i] > (ushort)cut.level;
            bits |= (ulong)bytesAbove(as_uchar16(convert_char16(above)), 0) << 16 * i;
        }
    } else {
#pragma unroll
        for (uint i = 0; i < 4; ++i)
            bits |= (ulong)bytesAbove(loadBytes(luma, word * 4 + i), cut.level) << 16 * i;
    }
    return bits;
}

HELPER ulong withoutPadding(Strip strip, uint word, ulong bits) {
    const uint tail = strip.width % 64;
    return tail && bits >> tail && (word + 1) % strip.rowWords == 0 ? bits & ((1ul << tail) - 1) : bits;
}

// A word of the foreground: from the given mask, or else cut from the luma.
HELPER ulong sourceWord(Strip strip, uint word, global const uchar* luma, global const ulong* given,
                        Cut cut) {
    const ulong bits = given ? given[word] : cutWord(luma, word, cut);
    return withoutPadding(strip, word, cut.invert ? ~bits : bits);
}

// An edge is a pixel that differs from its left neighbour; a run has two. With the number of edges
// before each word, any pixel finds its run in one step.
HELPER ulong edgesIn(ulong bits, uint edgesBefore) {
    return bits ^ (bits << 1 | (edgesBefore & 1));
}

// The slot of the run that holds a bit of the word, or else of the next run.
HELPER uint runFromBit(ulong bits, uint edgesBefore, uint bit) {
    return (edgesBefore + countBits(edgesIn(bits, edgesBefore) << (63 - bit))) / 2;
}

// The first stretch of set bits.
HELPER ulong lowestStretch(ulong bits) {
    return bits & ~(bits + (bits & -bits));
}

#define NONE UINT_MAX

// A list for the host has its length in the place of a first item; see result_list.hpp.
HELPER void setListLength(global void* list, uint length) {
    if (isLastStripsLeader()) *(global uint*)list = length;
}
