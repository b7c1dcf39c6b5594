#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/frame_result.hpp"
#include "media/source.hpp"
#include "output/run_info.hpp"

namespace blobscope {

// One step of a run: a picture to analyse, or a recorded result with its picture if that is at hand.
struct Input {
    Frame picture;
    std::shared_ptr<FrameResult> recorded;
    bool afterBreak = false;  // it does not follow the one before: a seek, a loop or a source's return

    std::int64_t index() const { return recorded ? recorded->frame : picture.index; }
    Time time() const { return recorded ? recorded->time : picture.time; }
    Size size() const { return recorded ? recorded->size : picture.layout.size; }
};

struct FeedInfo {
    SourceInfo source;
    RunInfo run;  // its settings count only for a recording
    bool replay = false;
    bool hasDetections = false;  // the recording can be tracked again
    std::int64_t firstFrame = 0;
    std::optional<std::string> picturesAt;  // the address at which its pictures can be read once more
};

// What to fill in of each input.
struct FeedNeeds {
    Needs result;
    FrameAllocator allocate = allocateHostMemory;
};

// A source or a recording, behind one face. One thread at a time.
class Feed {
public:
    virtual ~Feed() = default;

    virtual const FeedInfo& info() const = 0;
    virtual std::optional<Input> read(const FeedNeeds& needs) = 0;
    virtual void seek(std::int64_t index) = 0;
    virtual std::vector<Frame> sample() { return {}; }
    // Skips what comes before both, where that does not change the results after it.
    virtual void skipTo(std::int64_t /*index*/, Time /*time*/) {}
};

// The file, if the address names a recording.
std::optional<std::string> recordingAt(const std::string& address);

std::unique_ptr<Feed> openFeed(const std::string& address, const SourceSettings& settings,
                               const std::stop_token& stop);

}  // namespace blobscope
