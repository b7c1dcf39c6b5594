// A file's ground, from samples all over it. Follows learning.cl.
//
// Each cell takes the sample that most others agree with, there and around it, and then the mean of those
// that do. Unlike a median this finds a ground that shows less than half of the time, since subjects
// differ from sample to sample and the ground does not.

enum { SAMPLE_LUMA, SAMPLE_BLUE, SAMPLE_RED, AGREEMENT, SAMPLE_RATE, SAMPLE_PLANES };
#define SAMPLE(sample, plane, index) \
    (samples + ((sample)*SAMPLE_PLANES + (plane)) * layout.planeSize + (index))

// The frame's cells in the model's light and place.
kernel void recordSample(MODEL, const Camera camera, int sample, global float* samples) {
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, get_global_id(1));
        const int place = index + cellShift(layout, camera);
        const Floats luma = LOAD(SEEN(LUMA, index));
        PUT((luma - camera.offset) / camera.gain, SAMPLE(sample, SAMPLE_LUMA, place));
        PUT((LOAD(SEEN(BLUE, index)) - camera.blueCast * LIGHT_OF(luma)) / camera.gain,
            SAMPLE(sample, SAMPLE_BLUE, place));
        PUT((LOAD(SEEN(RED, index)) - camera.redCast * LIGHT_OF(luma)) / camera.gain,
            SAMPLE(sample, SAMPLE_RED, place));
    }
}

typedef struct {
    Floats luma, blue, red;
} Colors;

INLINE Colors sampleAt(const Layout layout, global const float* samples, int sample, int index) {
    const Colors colors = {LOAD(SAMPLE(sample, SAMPLE_LUMA, index)), LOAD(SAMPLE(sample, SAMPLE_BLUE, index)),
                           LOAD(SAMPLE(sample, SAMPLE_RED, index))};
    return colors;
}

INLINE Floats chromaApart(Colors a, Colors b) {
    return knownOr(square(a.blue - b.blue) + square(a.red - b.red), 0.0f);
}

INLINE Floats apart(Colors a, Colors b) {
    return knownOr(square(a.luma - b.luma) + SQUARE(CHROMA_WEIGHT) * chromaApart(a, b), NEVER);
}

kernel void compareSamples(MODEL, int count, global float* samples) {
    const float tolerance = SQUARE(AGREEMENT_LUMAS * rules.unit);
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, get_global_id(1));
        for (int sample = 0; sample < count; ++sample) {
            const Colors own = sampleAt(layout, samples, sample, index);
            Floats agreement = 0.0f;
            for (int other = 0; other < count; ++other)
                agreement += tolerance / (tolerance + apart(own, sampleAt(layout, samples, other, index)));
            PUT(agreement, SAMPLE(sample, AGREEMENT, index));
        }
    }
}

INLINE Colors mostAgreed(const Layout layout, global const float* samples, int count, int index) {
    Colors best = {NAN, NAN, NAN};
    Floats bestAgreement = 0.0f;
    for (int sample = 0; sample < count; ++sample) {
        Floats agreement = 0.0f;
#pragma unroll
        for (int i = 0; i < 9; ++i)
            agreement += knownOr(LOAD(SAMPLE(sample, AGREEMENT, neighbour(layout, index, i))), 0.0f);
        const Colors own = sampleAt(layout, samples, sample, index);
        const Ints better = (agreement > bestAgreement) & (own.luma == own.luma);
        bestAgreement = better ? agreement : bestAgreement;
        best.luma = better ? own.luma : best.luma;
        best.blue = better ? own.blue : best.blue;
        best.red = better ? own.red : best.red;
    }
    return best;
}

// Fills the learned planes, and gives each sample the rate at which learnPixels makes the same mean.
kernel void chooseSamples(MODEL, int count, float noise, global float* samples) {
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, get_global_id(1));
        const Colors best = mostAgreed(layout, samples, count, index);
        // Three times as far as the nearest third of the samples, which takes in a restless ground.
        Floats reach = SQUARE(AGREEMENT_LUMAS * rules.unit) / 4;
        for (int doubling = 0; doubling < 12; ++doubling) {
            Floats within = 0.0f;
            for (int sample = 0; sample < count; ++sample)
                within += apart(best, sampleAt(layout, samples, sample, index)) <= reach ? 1.0f : 0.0f;
            reach = within < count / 3.0f ? 2 * reach : reach;
        }
        Colors mean = best;
        Floats members = 0.0f;
        Floats lumaSquares = 0.0f;
        Floats chromaSquares = 0.0f;
        for (int sample = 0; sample < count; ++sample) {
            const Colors own = sampleAt(layout, samples, sample, index);
            const Ints agrees = apart(best, own) <= 9 * reach;
            members += agrees ? 1.0f : 0.0f;
            const Floats rate = agrees ? 1 / members : 0.0f;
            lumaSquares += agrees ? square(own.luma - mean.luma) * (1 - rate) : 0.0f;
            chromaSquares += agrees ? chromaApart(own, mean) * (1 - rate) : 0.0f;
            mean.luma = approach(mean.luma, own.luma, rate);
            mean.blue = approach(mean.blue, own.blue, rate);
            mean.red = approach(mean.red, own.red, rate);
            PUT(rate, SAMPLE(sample, SAMPLE_RATE, index));
        }
        KEEP(mean.luma, LEARNED(REFERENCE, index));
        KEEP(mean.blue, LEARNED(GROUND_BLUE, index));
        KEEP(mean.red, LEARNED(GROUND_RED, index));
        KEEP(SAMPLE_NOISE_SHARE * lumaSquares / members, LEARNED(LUMA_VARIANCE, index));
        KEEP(SAMPLE_NOISE_SHARE * chromaSquares / (2 * members), LEARNED(CHROMA_VARIANCE, index));
        KEEP(reach > SQUARE(DOUBTFUL_SPREAD * (rules.unit + noise)) ? -1.0f
                                                                    : SAMPLE_SUPPORT * members / (float)count,
             LEARNED(SUPPORT, index));
    }
}
