#include "output/recording_quota.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "output/path_lock.hpp"
#include "output/recording_log.hpp"
#include "output/recording_parts.hpp"

namespace blobscope {
namespace {

// So that the quota costs a small share of the past at a time.
constexpr double leastPartsInQuota = 8;

double bytesOrInfinity(double megabytes) {
    return megabytes > 0 ? megabytes * 1e6 : std::numeric_limits<double>::infinity();
}

}  // namespace

RecordingQuota::RecordingQuota(const RecordSettings& settings,
                               const std::vector<std::filesystem::path>& earlierParts)
    : quotaBytes_(bytesOrInfinity(settings.quotaMegabytes)),
      partBytes_(std::min(bytesOrInfinity(settings.splitMegabytes), quotaBytes_ / leastPartsInQuota)) {
    for (const std::filesystem::path& path : earlierParts) parts_.push_back({path});
}

void RecordingQuota::add(const std::filesystem::path& finishedPart) {
    if (std::isfinite(quotaBytes_)) parts_.push_back({finishedPart, true});
}

void RecordingQuota::makeRoom() {
    if (parts_.empty()) return;
    // Measured anew, since the user may have taken parts away.
    const auto bytesOf = [](const Part& part) { return static_cast<double>(recordingBytes(part.path)); };
    // A part ends with the frame that fills it, so the last one shows how large they get.
    double bytes = parts_.back().own ? std::max(partBytes_, bytesOf(parts_.back())) : partBytes_;
    for (const Part& part : parts_) bytes += bytesOf(part);

    for (auto part = parts_.begin(); bytes > quotaBytes_ && part + 1 != parts_.end();) {
        const std::unique_ptr<PathLock> lock = part->own ? nullptr : PathLock::tryToHold(part->path);
        if (!part->own && !lock) {
            ++part;
            continue;
        }
        bytes -= bytesOf(*part);
        // Another file may have been put in its place.
        if (wasMadeUnderQuota(part->path)) removeRecording(weakly_canonical(part->path));
        part = parts_.erase(part);
    }
}

}  // namespace blobscope
