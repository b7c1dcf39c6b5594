#pragma once

#include <deque>
#include <filesystem>
#include <vector>

#include "settings/record_settings.hpp"

namespace blobscope {

// Keeps the finished parts of recordings within a size, by deleting the oldest. One thread at a time.
class RecordingQuota {
public:
    // `earlierParts` are those of earlier runs that share the quota, oldest first.
    RecordingQuota(const RecordSettings& settings, const std::vector<std::filesystem::path>& earlierParts);

    // The size at which a part ends; infinite if nothing limits it.
    double partBytes() const { return partBytes_; }

    void add(const std::filesystem::path& finishedPart);
    // For one more part. The newest always stays, and so does one that another run holds.
    void makeRoom();

private:
    struct Part {
        std::filesystem::path path;
        bool own = false;
    };

    double quotaBytes_;
    double partBytes_;
    std::deque<Part> parts_;
};

}  // namespace blobscope
