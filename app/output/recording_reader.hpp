#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "core/frame_result.hpp"
#include "output/run_info.hpp"

namespace blobscope {

// By its ending or its first bytes.
bool isRecording(const std::filesystem::path& path);

struct RecordingInfo {
    RunInfo run;  // with the settings at the start, less those of network and recording
    Size size;
    std::int64_t firstFrame = 0;
    std::int64_t lastFrame = -1;
    Time firstTime{};
    Time lastTime{};
    bool hasDetections = false;  // release 0.1.0 kept none
};

// Reads a .blobs file in constant memory. It changes only one that crashed, by mending it.
// One thread at a time.
class RecordingReader {
public:
    explicit RecordingReader(const std::filesystem::path& path);
    ~RecordingReader();

    const RecordingInfo& info() const;

    // The next read gives the first frame at or after this one.
    void seek(std::int64_t frame);
    void seek(Time time);

    // False at the end. Throws an Error at damage, and in place of an end that is missing. Detections come
    // with the points, and only if the recording has them.
    bool read(const Needs& needs, FrameResult& result);

private:
    class Queries;
    std::unique_ptr<Queries> queries_;
};

}  // namespace blobscope
