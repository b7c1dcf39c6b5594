#pragma once

#include <cstdint>
#include <vector>

#include "track/assignment.hpp"
#include "track/shape.hpp"

namespace blobscope {

// Names a subject inside the tracker. Ids are given out only to those that are reported.
using Serial = std::int64_t;

// How long a subject has been seen, and how far it got.
class Career {
public:
    void add(const Blob& blob) {
        const auto x = static_cast<float>(blob.center.x);
        const auto y = static_cast<float>(blob.center.y);
        if (frames_ == 0) extent_ = {x, x, y, y};
        extent_ = {std::min(extent_.left, x), std::max(extent_.right, x), std::min(extent_.top, y),
                   std::max(extent_.bottom, y)};
        ++frames_;
        area_ += (static_cast<float>(blob.area) - area_) / std::min(frames_, areaMemory);
    }

    double frames() const { return frames_; }
    double area() const { return area_; }
    // Across all the places that it has been, in its own sizes.
    double range() const {
        return std::sqrt((squared(extent_.right - extent_.left) + squared(extent_.bottom - extent_.top)) /
                         area_);
    }

private:
    static constexpr float areaMemory = 200;  // frames

    struct {
        float left, right, top, bottom;
    } extent_{};
    float frames_ = 0;
    float area_ = 0;
};

// One subject in one frame.
struct Sighting {
    void hide() {
        blob = noIndex;
        state = TrackState::predicted;
        evident = false;
    }

    Serial serial = 0;
    Blob shape;     // measured if it is seen, and else remembered
    Vec2 velocity;  // pixels a frame
    Time born{};
    Career career;
    std::uint32_t blob = noIndex;  // the one that it is in, or its main piece
    float misfit = 0;              // of its ellipse in a shared blob, as in Member
    TrackState state = TrackState::seen;
    bool evident = true;     // the frame shows signs of it
    bool contested = false;  // another subject could well have had its blob
};

inline bool isAtEdge(const Sighting& row, Size picture) {
    const Box& box = row.shape.box;
    const int room = std::min(
        {box.left, box.top, picture.width - box.left - box.width, picture.height - box.top - box.height});
    return room < 1 + lengthOf(row.velocity);
}

// Where the blob of an unconfirmed subject was before.
struct Trail {
    std::uint32_t blob = noIndex;
    std::uint32_t framesBack = 0;
};

// All subjects of one frame.
struct Sightings {
    std::uint32_t wholeOf(std::uint32_t blob) const {
        while (mainPiece[blob] != blob) blob = mainPiece[blob];
        return blob;
    }

    std::vector<Sighting> subjects;        // by rising serial
    std::vector<std::uint32_t> mainPiece;  // for each blob: the blob that it is a piece of, or itself
    std::vector<std::pair<Serial, Serial>> fusions;  // a subject that has turned out a piece, and its whole
};

}  // namespace blobscope
