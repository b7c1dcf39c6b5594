// Dilation and erosion of a bit mask by a square, 64 pixels at a time. Follows signal.cl.

INLINE ulong pixelsOfWord(int word, int width) {
    const int count = width - word * 64;
    return count >= 64 ? ~0ul : (1ul << count) - 1;
}

// `radius` is at most 63. Erosion is dilation of the complement, for which `flip` is all ones.
kernel void dilateMask(global const ulong* mask, int width, int words, int radius, ulong flip,
                       global const ulong* region, global ulong* out) {
    const int y = get_global_id(1);
    const int2 rows = (int2)(max(y - radius, 0), min(y + radius + 1, (int)get_global_size(1)));
    FOR_EACH_COLUMN(word, words) {
        const int before = max(word - 1, 0);
        const int after = min(word + 1, words - 1);
        ulong left = 0;
        ulong middle = 0;
        ulong right = 0;
// Setting up a vectorised loop costs more than these few rows.
#pragma unroll 1
        for (global const ulong* row = mask + rows.x * words; row < mask + rows.y * words; row += words) {
            left |= row[before] ^ flip;
            middle |= row[word] ^ flip;
            right |= row[after] ^ flip;
        }
        // Masks rather than conditionals, on which the compiler of PoCL 6.0 aborts.
        left &= -(ulong)(word > 0);
        middle &= pixelsOfWord(word, width);
        right &= pixelsOfWord(after, width) & -(ulong)(word < after);
        for (int reach = 0; reach < radius && middle != ~0ul && (left | middle | right);) {
            const int step = min(2 * reach + 1, radius - reach);
            const ulong centre = middle;
            middle |= centre << step | centre >> step | left >> (64 - step) | right << (64 - step);
            left |= left << step | left >> step | centre << (64 - step);
            right |= right << step | right >> step | centre >> (64 - step);
            reach += step;
        }
        out[y * words + word] = (middle ^ flip) & region[y * words + word];
    }
}
