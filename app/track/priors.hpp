#pragma once

#include <array>
#include <span>
#include <vector>

#include "track/blob_grid.hpp"
#include "track/running.hpp"
#include "track/usual_shape.hpp"

namespace blobscope {

// How well a subject's motion is known.
enum class Footing { newborn, followed, lost };

// How far blobs move in a frame. It needs no links, so wrong ones cannot feed on themselves.
class StepMeter {
public:
    void measure(std::span<const Blob> blobs, BlobGrid& grid, Vec2 flow, double frames);
    // Of a brisk subject, apart from the flow; 0 until it is known.
    double step() const { return step_; }

private:
    // A place where a blob was, and the nearest that one has been since.
    struct Probe {
        Vec2 place;
        double age = 0;  // frames
        double distance = 0;
        double ageAtDistance = 0;
    };

    std::vector<Probe> probes_;
    Recent<128> steps_;
    double step_ = 0;
    double framesSinceUpdate_ = 0;
};

// What the subjects of a source are like, learned as it plays. Pixels and frames. One thread at a time.
struct Priors {
    // Frames in which a brisk subject moves by its own length. The tracker's other times follow from it.
    double passingFrames() const;

    // From a subject's velocity and the step that it then took.
    void learnPersistence(Vec2 velocity, Vec2 step, double area);
    // The share of its velocity that a subject keeps: 0 for Brownian motion and 1 for gliding.
    double persistence() const;

    void learnFromEnded(double framesSeen);

    RunningMean& dartChance(Footing footing) { return dartChances[static_cast<std::size_t>(footing)]; }
    double dartChance(Footing footing) const { return *dartChances[static_cast<std::size_t>(footing)]; }

    StepMeter steps;
    Vec2 flow;  // the velocity that subjects have in common, as in a stream or on a belt
    UsualShape shape;
    // That a step is one that the subject's motion could not foresee.
    std::array<RunningMean, 3> dartChances{{{0.1, 10, 300}, {0.03, 30, 3000}, {0.2, 10, 300}}};
    RunningMean motion{0.01, 1, 500};         // the square of a velocity, in sizes a frame,
    RunningMean keptMotion{0.01, 1, 500};     // and its product with the next step
    RunningMean missChance{0.05, 20, 3000};   // that a subject in view vanishes
    RunningMean returnChance{0.3, 10, 1000};  // that a hidden one shows in the next frame
    RunningMean absence{1, 2, 100};           // frames, of those that came back
    RunningMean speckLife{1, 4, 100};         // frames, of what came and soon went for good
    RunningMean newcomers{0, 1, 8};           // blobs a frame that belong to no track
    RunningMean unforeseen{0, 1, 8};          // those, and the blobs of subjects that were lost or darted
};

}  // namespace blobscope
