#include "pipeline/feed.hpp"

#include "media/address.hpp"
#include "media/camera.hpp"
#include "output/recording_reader.hpp"
#include "pipeline/replay.hpp"

namespace blobscope {
namespace {

void noteIdleSettings(const SourceSettings& settings, SourceInfo& source) {
    if (settings.channel.value_or(1) > source.channels)
        source.notes.push_back(
            fmt::format("--channel has no effect: {} is no TIFF with channels", source.name));
    if (settings.imageRate.value_or(usualImageRate) != usualImageRate && !source.images)
        source.notes.push_back(fmt::format("--image-rate has no effect: {} has its own times", source.name));
}

class SourceFeed final : public Feed {
public:
    SourceFeed(const std::string& address, const SourceSettings& settings, const std::stop_token& stop)
        : source_(openSource(address, settings, stop)), info_{.source = source_->info()} {
        const std::optional<std::string> path = isCamera(address) ? std::nullopt : localPath(address);
        info_.run.source = path ? std::filesystem::absolute(*path).string() : withoutPassword(address);
        noteIdleSettings(settings, info_.source);
        info_.run.frameRate = info_.source.frameRate;
        if (info_.source.seekable) info_.picturesAt = address;
    }

    const FeedInfo& info() const override { return info_; }

    std::optional<Input> read(const FeedNeeds& needs) override {
        std::optional<Frame> frame = source_->read(needs.allocate, needs.result.color);
        if (!frame) return std::nullopt;
        return Input{.picture = std::move(*frame)};
    }

    void seek(std::int64_t index) override { source_->seek(index); }
    std::vector<Frame> sample() override { return source_->sample(); }

private:
    std::unique_ptr<Source> source_;
    FeedInfo info_;
};

}  // namespace

std::optional<std::string> recordingAt(const std::string& address) {
    const std::optional<std::string> path = localPath(address);
    return path && isRecording(*path) ? path : std::nullopt;
}

std::unique_ptr<Feed> openFeed(const std::string& address, const SourceSettings& settings,
                               const std::stop_token& stop) {
    if (const auto path = recordingAt(address)) return openReplay(*path, stop);
    return std::make_unique<SourceFeed>(address, settings, stop);
}

}  // namespace blobscope
