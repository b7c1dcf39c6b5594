// Disjoint sets on two levels: the runs of a strip in local memory, and the parts of all strips.

// Shortening the path on the way needs no atomics, since any ancestor is a valid parent.
#define DEFINE_FIND_ROOT(name, Parents)                                                        \
    HELPER uint name(Parents parents, uint node) {                                             \
        uint parent = parents[node];                                                           \
        for (uint above; (above = parents[parent]) != parent; node = parent, parent = above) { \
            parents[node] = above;                                                             \
        }                                                                                      \
        return parent;                                                                         \
    }

// Runs count from the strip's first here. Parents come before their children, so a root is the first run
// of its set whatever the order of the unions.
#if SERIAL
typedef local ushort* RunParents;
#else
typedef volatile local ushort* RunParents;
#endif
DEFINE_FIND_ROOT(findRootRun, RunParents)

// Fails if another lane was quicker. Atomics are 32 bits wide, so they take in the neighbour.
HELPER bool adoptRun(RunParents parents, uint root, uint parent) {
#if SERIAL
    parents[root] = parent;
    return true;
#else
    volatile local uint* pair = (volatile local uint*)parents + root / 2;
    const uint shift = root % 2 * 16;
    const uint neighbour = *pair & ~(0xffffu << shift);
    const uint expected = neighbour | root << shift;
    return atomic_cmpxchg(pair, expected, neighbour | parent << shift) == expected;
#endif
}

// Climbs from both at once, so that the two waits for memory overlap and a shared parent ends it early.
HELPER void uniteRuns(RunParents parents, uint a, uint b) {
    for (;;) {
        const uint parentA = parents[a];
        const uint parentB = parents[b];
        if (parentA == parentB) return;
        const uint aboveA = parents[parentA];
        const uint aboveB = parents[parentB];
        if (aboveA != parentA) parents[a] = aboveA;
        if (aboveB != parentB) parents[b] = aboveB;
        const bool atRoots = aboveA == parentA && aboveB == parentB;
        if (atRoots && adoptRun(parents, max(parentA, parentB), min(parentA, parentB))) return;
        a = aboveA;
        b = aboveB;
    }
}

// Not volatile, so that a giant blob's root is read from the cache. A stale root is still an ancestor.
typedef global uint* PartParents;
DEFINE_FIND_ROOT(findRootPart, PartParents)

HELPER uint scramble(uint part) {
    const uint mixed = part * 0x9e3779b9u;
    return rotate((mixed ^ mixed >> 15) * 0x85ebca6bu, 16u);
}

// A scrambled order picks the parent, which keeps trees shallow. In raster order a tall blob would be
// one chain through all strips, with a slow step for each.
HELPER void uniteParts(PartParents parents, uint a, uint b) {
    for (;;) {
        a = findRootPart(parents, a);
        b = findRootPart(parents, b);
        if (a == b) return;
        const uint child = scramble(a) > scramble(b) ? a : b;
        a = child == a ? b : a;
        b = atomic_cmpxchg(parents + child, child, a);
        if (b == child) return;
    }
}
