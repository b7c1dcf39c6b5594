// The values of the background model, each with its effect. They were chosen with scripts/accuracy, which
// also shows what a change does. Evidence is a squared distance in deviations of a cell's noise, at the
// default noise-margin. The usual contrast is that of recent subjects.

// ---- Noise (noise.cl). More of any means fewer false blobs, and fewer faint subjects.

#define LEAST_NOISE 1.2f          // lumas; compression hides noise where nothing moves
#define CALM_MARGIN 1.5f          // times the variance of a calm cell
#define RESTLESS_MARGIN 4.0f      // times a cell's variance beyond that; leaves stray further than grain does
#define POOLED_MARGIN 5.0f        // times the variance of the mean over 7x7 cells
#define PEAK_MARGIN 1.5f          // times the variance of a cell's farthest pixel
#define CONTRAST_NOISE 0.022f     // of the usual contrast; subjects bring halos and coding flaws along
#define BRIGHTNESS_NOISE 0.015f   // of the ground's luma
#define GUESSED_NOISE 0.06f       // of the contrast at stake, which caps these two and the least noise
#define EDGE_NOISE 0.08f          // of the ground's range in 3x3 cells, for blur and slight motion
#define SHAKEN_CHROMA_NOISE 0.3f  // the same for chroma, while the camera is a cell from its resting place

// ---- Evidence (evidence.cl)

#define CHROMA_WEIGHT 2.0f   // lumas that a step of chroma counts as, in distances
#define EVIDENCE_CAP 9.0f    // before smoothing; higher makes subjects bleed into gaps
#define WEAK_EVIDENCE 4.0f   // smoothed, makes a cell changed
#define SOLID_EVIDENCE 5.0f  // smoothed and beyond shade, makes it solid; lower joins neighbours
#define LONE_EVIDENCE 36.0f  // does both without support from other cells
#define EDGE_EVIDENCE 10.0f  // makes a lone cell solid where faint parts count
#define STILL_EVIDENCE 6.0f  // from what a cell has lately shown, below which it is still

// ---- Shade (shade.cl). A ratio is the frame's light over the ground's.

#define LEAST_SHADE 0.04f         // smooth ratios this near to 1 are light, even before any subject is known
#define STAKE_SHADE 0.45f         // of the contrast at stake, beyond which nothing is shade
#define CAST_SHADOW_SHARE 0.6f    // of the usual contrast, up to which cast shadows are dropped
#define LIGHT_PATCH_RATIO 1.8f    // up to which patches of light are dropped
#define SHARP_SHADOW_RATIO 0.75f  // below which a cast shadow may have a sharp outline
#define BEND_NOISE 0.2f      // of a cell's variance, for how far its ratio stands out from its neighbours'
#define SHADE_BEND 0.12f     // of its depth, that shade may stand out so
#define STEP_TOLERANCE 0.3f  // of a step's height, within which both of its sides have to be level

// ---- Regions (regions.cl, rims.cl)

#define STRONG_EVIDENCE 40.0f   // beyond which a cell adds to its region's seed
#define FAINT_SEED_SHARE 0.03f  // of lesser evidence that does, so that a large faint subject counts
#define SEED_MASS 45.0f         // that a region needs not to be noise
#define SUBSTANCE_MASS 50.0f    // of evidence beyond shade and the cap, that it needs not to be light
#define OPEN_RAYS 3       // of 8 from an enclosed cell, that may miss solid cells; one fewer from a faint one
#define OPEN_EDGE_RAYS 4  // the same from a faint edge
#define FAINT_PART_SHARE 0.27f   // of the usual contrast, below which a part is faint
#define RIM_LEVEL 0.2f           // of a region's mean distance, where its rim lies
#define GHOST_VOTE 0.2f          // from -1 (subject) to 1, above which a region is a ghost
#define STILL_GHOST_VOTE -0.15f  // the same once it has settled; lower takes subjects at rest in clutter
#define LOUDEST_VOTE 2.0f        // higher hears a faint rim through texture, and lets clutter shout
#define VOTE_DEVIATIONS 1.0f     // by which the votes have to pass these, for their scatter
#define SOFT_RIM 0.25f  // of a region's mean distance, by which a lamp's rim rises in four cells at most
#define ONE_SIDED_SOFT_RIM 0.15f  // the same under a polarity, where soft shadows are likelier than lamps
#define CLEAR_VOTE 0.4f           // decides for a region's darker or brighter side alone
#define LEAST_SIDE_SHARE 0.05f    // of the rim, by which that side's votes have to pass it
#define SETTLING_SECONDS 1.5f     // of stillness before a change that is no subject becomes ground
#define PATIENCE 0.3f             // times a young ground's support, if that is sooner
#define HIDING_SECONDS 0.2f       // of stillness before a doubtful ghost is left out of the mask
#define LAMP_COVERAGE 0.15f       // of the picture that a lamp lights at once; lower takes quick soft shadows

// ---- Outlines (thresholds.cl)

#define OUTLINE_LEVEL 0.4f    // of the contrast nearby, where a subject ends
#define OUTLINE_NOISE 2.0f    // deviations that a pixel on the outline needs at least
#define INTERIOR_SHARE 0.85f  // of 3x3 cells that put the middle one inside a subject

// ---- Necks (necks.cl)

#define NECK_WIDTH 0.85f       // of the bodies on both sides, below which they are two; higher cuts at dents
#define LEAST_BODY 0.45f       // of the usual subject's width, that each of them has
#define SMALLEST_NECK_REACH 2  // cells of radius; a cut would take too much of a smaller subject
#define LARGEST_NECK_RADIUS 11.0f  // cells, which keeps a slanted chord within the planes' margin

// ---- Learning (learning.cl)

#define NOISE_SECONDS 5.0f   // in which the variances follow
#define NOISE_CLIP 10.0f     // times a variance, that one frame may count as
#define COHERENT_SHARE 0.4f  // of a difference that 7x7 cells share, above which it teaches no noise
#define BLINK_SECONDS 1.2f   // of cover before blinking teaches noise; lower lets slow subjects do so

// ---- The camera (probes.cl, camera.cl, flicker.cl)

#define COVERED_WEIGHT 0.0625f  // of a probe under a subject
#define JUMP_SHARE 0.08f        // of outliers that starts the searches for a gain and a shift
#define BURNT_SHARE 0.7f        // of probes newly at white, in a frame that shows nothing
#define STEADY_LIGHT_ODDS \
    4.0f  // by which the last gain is preferred; a shadow needs this many times the area
#define OFFSET_STIFFNESS 0.002f  // draws the offset to 0; higher leaves more to the gain
#define SHIFT_QUORUM 5           // of 16 regions that a shift has to mend, less two for each that it harms
#define SHIFT_HARM 0.03f         // by which a region's misfit grows if it is harmed
#define DEEPEST_BAND 0.3f        // of flicker, as a share of the light

// ---- A file's samples (consensus.cl)

#define AGREEMENT_LUMAS 3.0f     // within which two samples agree
#define DOUBTFUL_SPREAD 1.5f     // times the noise, beyond which the best third of them are no consensus
#define SAMPLE_NOISE_SHARE 0.3f  // of their variance that counts as noise, since subjects are in it too
#define SAMPLE_SUPPORT 0.3f      // seconds that their consensus counts as
#define ONE_SIDED_SHARE 0.2f     // of a cell's distance that has to be luma, for it to have a polarity
