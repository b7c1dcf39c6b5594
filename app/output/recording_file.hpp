#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "output/detection_payload.hpp"
#include "output/payload.hpp"
#include "output/run_info.hpp"

namespace blobscope {

// Makes a recording without frames. `partNumber` counts from 1. Throws a StorageError.
void createRecording(const std::filesystem::path& path, const RunInfo& run, std::int64_t partNumber);

// Adds to a recording of this run. Throws a StorageError. One thread at a time.
class RecordingFile {
public:
    // It waits for no sync yet, so that a slow disk does not hold up the first frames.
    explicit RecordingFile(const std::filesystem::path& path);
    // Leaves one plain file if it can. If not, SQLite's log stays beside it, and nothing is lost.
    ~RecordingFile();

    // From now on, frames outlive a power cut within a second.
    void startSyncing();

    void addFrame(const FrameResult& result);
    void addDropped(std::int64_t first, std::int64_t last, std::string_view cause);

    // What was added outlives the process.
    void commit();
    // All is in the main file, which says that it is whole.
    void finish();

    // With an estimate for what is not committed yet.
    std::uint64_t bytes() const { return committedBytes_ + pendingBytes_; }

private:
    void begin();
    void sync();
    void markClosed(bool closed);
    void addBlobs(const FrameResult& result);
    void addSettings(const FrameResult& result);

    Database database_;
    Statement insertFrame_;
    Statement insertBlob_;
    Statement insertBlobBatch_;
    Statement fileSize_;
    PayloadEncoder encoder_;
    DetectionEncoder detectionEncoder_;
    std::shared_ptr<const Settings> settings_;
    bool hasFrames_ = false;
    bool inTransaction_ = false;
    std::uint64_t committedBytes_ = 0;
    std::uint64_t pendingBytes_ = 0;
    Clock::time_point syncedAt_ = Clock::now();
};

}  // namespace blobscope
