// Dilation and erosion of a bit mask by a square, 64 pixels at a time. Follows signal.cl.

INLINE ulong pixelsOfWord(int word, int width) {
    const int count = width - word * 64;
    return count >= 64 ? ~0ul : (1ul << count) - 1;
}

INLINE ulong uniteRows(global const ulong* mask, int width, int words, int word, int2 rows, ulong flip) {
    if (word < 0 || word >= words) return 0;
    ulong any = 0;
    for (int y = rows.x; y < rows.y; ++y) any |= mask[y * words + word] ^ flip;
    return any & pixelsOfWord(word, width);
}

// `radius` is at most 63. Erosion is dilation of the complement, for which `flip` is all ones.
kernel void dilateMask(global const ulong* mask, int width, int words, int radius, ulong flip,
                       global const ulong* region, global ulong* out) {
    const int y = get_global_id(1);
    const int2 rows = (int2)(max(y - radius, 0), min(y + radius + 1, (int)get_global_size(1)));
    FOR_EACH_COLUMN(word, words) {
        ulong left = uniteRows(mask, width, words, word - 1, rows, flip);
        ulong middle = uniteRows(mask, width, words, word, rows, flip);
        ulong right = uniteRows(mask, width, words, word + 1, rows, flip);
        for (int reach = 0; reach < radius;) {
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
