#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "core/frame_result.hpp"
#include "track/sighting.hpp"

namespace blobscope {

// A frame that waits for those after it.
struct HeldFrame {
    std::shared_ptr<FrameResult> result;
    std::vector<std::uint32_t> mainPiece;  // as in Sightings
    std::vector<Trail> trails;
    double clock = 0;   // frames since the start, dropped ones included
    double period = 0;  // seconds
};

// Held frames by their number, which counts from the first that was ever held.
class HeldFrames {
public:
    std::int64_t begin() const { return first_; }
    std::int64_t end() const { return first_ + size(); }
    std::int64_t size() const { return std::ssize(frames_); }
    Size pictureSize() const { return frames_.front().result->size; }
    HeldFrame& operator[](std::int64_t frame) { return frames_[frame - first_]; }
    const HeldFrame& operator[](std::int64_t frame) const { return frames_[frame - first_]; }

    void push(HeldFrame frame) { frames_.push_back(std::move(frame)); }
    void pop() {
        frames_.pop_front();
        ++first_;
    }

private:
    std::deque<HeldFrame> frames_;
    std::int64_t first_ = 0;
};

// A subject as it was seen by itself in one frame.
struct Snapshot {
    static constexpr std::size_t shapeTraits = 3;
    static constexpr std::size_t lookTraits = shapeTraits + std::tuple_size_v<Shading>;

    double clock = 0;
    float x = 0;
    float y = 0;
    std::array<float, lookTraits> look{};  // what stays the same as it moves
    std::array<float, 4> pose{};           // which way it lies and leans
};

Snapshot snapshotOf(const Sighting& sighting, const HeldFrame& frame);

// One subject through the held frames, with a row for each from `start` on.
struct Path {
    static constexpr std::size_t rememberedSnapshots = 24;

    std::int64_t end() const { return start + static_cast<std::int64_t>(rows.size()); }
    bool has(std::int64_t frame) const { return frame >= start && frame < end(); }
    Sighting& at(std::int64_t frame) { return rows[frame - start]; }
    const Sighting& at(std::int64_t frame) const { return rows[frame - start]; }
    bool isSeen(std::int64_t frame) const { return has(frame) && at(frame).state == TrackState::seen; }

    // The last frame before this one in which it is seen, or start - 1.
    std::int64_t seenBefore(std::int64_t frame) const;
    // The first from this one on, or end().
    std::int64_t seenFrom(std::int64_t frame) const;

    // Its rows before this frame are final. Gives every row the whole career, and keeps what will be needed
    // of those rows.
    void settleBefore(std::int64_t frame, const HeldFrames& frames);
    void forgetRowsBefore(std::int64_t frame);

    Serial serial = 0;
    Serial feed = 0;  // the linker's subject that adds to it; 0 once that has ended
    std::int64_t start = 0;
    std::vector<Sighting> rows;
    bool tracedBack = false;  // its start was sought in earlier frames

    // Of the rows that are final.
    std::vector<Snapshot> past;
    Career career;
    std::optional<Time> born;
};

// For a subject confirmed in the newest frame, with its sightings as a candidate from frame `earliest` on.
Path startPath(const Sighting& sighting, const HeldFrames& frames, std::int64_t earliest);

}  // namespace blobscope
