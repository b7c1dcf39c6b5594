#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <utility>

#include "pipeline/feed.hpp"

namespace blobscope {

// A recording as a feed. Where they are needed, its inputs have the pictures of the original video, if
// that is still where it was or lies beside the recording.
std::unique_ptr<Feed> openReplay(const std::filesystem::path& path, const std::stop_token& stop);

// The settings of a replayed frame: as recorded, but with the user's own outputs and overlay, and with
// each calibration value that the user has set. One thread at a time.
class ReplaySettings {
public:
    // `changeTracking` may be null.
    explicit ReplaySettings(std::function<void(TrackSettings&)> changeTracking = {})
        : changeTracking_(std::move(changeTracking)) {}

    std::shared_ptr<const Settings> merge(const std::shared_ptr<const Settings>& recorded,
                                          const std::shared_ptr<const Settings>& current);

private:
    std::function<void(TrackSettings&)> changeTracking_;
    std::shared_ptr<const Settings> recorded_;
    std::shared_ptr<const Settings> current_;
    std::shared_ptr<const Settings> merged_;
};

}  // namespace blobscope
