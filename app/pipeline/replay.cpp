#include "pipeline/replay.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "core/recycler.hpp"
#include "output/recording_reader.hpp"
#include "pipeline/picture_reader.hpp"
#include "settings/option.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

// Only the demo and local files: a recording must not make the program open a camera or a URL.
std::optional<std::string> findOriginal(const std::filesystem::path& recording, const std::string& source) {
    if (source == "demo") return source;
    const std::filesystem::path recorded = source;
    if (!recorded.is_absolute()) return std::nullopt;
    for (const auto& place :
         {recorded, std::filesystem::absolute(recording).parent_path() / recorded.filename()}) {
        std::error_code ignored;
        if (is_regular_file(place, ignored) || is_directory(place, ignored)) return place.string();
    }
    return std::nullopt;
}

class ReplayFeed final : public Feed {
public:
    ReplayFeed(const std::filesystem::path& path, const std::stop_token& stop) : reader_(path) {
        const RecordingInfo& recording = reader_.info();
        const Time period = fromSeconds(1 / recording.run.frameRate);
        info_.source = {.name = path.string(),
                        .size = recording.size,
                        .frameRate = recording.run.frameRate,
                        .seekable = true,
                        .frameCount = recording.lastFrame - recording.firstFrame + 1,
                        .duration = recording.lastTime - recording.firstTime + period};
        info_.run = recording.run;
        info_.replay = true;
        info_.hasDetections = recording.hasDetections;
        info_.firstFrame = recording.firstFrame;
        info_.picturesAt = findOriginal(path, recording.run.source);
        if (!info_.picturesAt) return;
        info_.run.source = *info_.picturesAt;
        pictures_.emplace(*info_.picturesAt, recording.run.settings->source, stop);
    }

    const FeedInfo& info() const override { return info_; }

    std::optional<Input> read(const FeedNeeds& needs) override {
        Input input{.recorded = results_.take()};
        if (!reader_.read(needs.result, *input.recorded)) return std::nullopt;
        try {
            if (pictures_) input.picture = pictures_->pictureOf(*input.recorded, needs);
        } catch (const Error& error) {
            spdlog::warn("replaying without the video: {}", error.what());
        }
        return input;
    }

    void seek(std::int64_t index) override { reader_.seek(std::min(index, reader_.info().lastFrame)); }

    void skipTo(std::int64_t index, Time time) override {
        if (index > info_.firstFrame) {
            reader_.seek(index);
        } else {
            reader_.seek(time);
        }
    }

private:
    RecordingReader reader_;
    FeedInfo info_;
    Recycler<FrameResult> results_;
    std::optional<PictureReader> pictures_;
};

}  // namespace

std::unique_ptr<Feed> openReplay(const std::filesystem::path& path, const std::stop_token& stop) {
    return std::make_unique<ReplayFeed>(path, stop);
}

std::shared_ptr<const Settings> ReplaySettings::merge(const std::shared_ptr<const Settings>& recorded,
                                                      const std::shared_ptr<const Settings>& current) {
    if (recorded == recorded_ && current == current_) return merged_;
    recorded_ = recorded;
    current_ = current;

    Settings settings = *recorded;
    if (changeTracking_) changeTracking_(settings.track);
    settings.network = current->network;
    settings.record = current->record;
    settings.overlay = current->overlay;
    const Settings defaults;
    for (const Option& option : options()) {
        if (option.section != Section::calibration) continue;
        const Value value = option.field.get(*current);
        if (value != option.field.get(defaults)) option.field.set(settings, value);
    }
    merged_ = std::make_shared<const Settings>(std::move(settings));
    return merged_;
}

}  // namespace blobscope
