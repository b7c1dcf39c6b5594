#include "pipeline/feed.hpp"

#include "output/recording_reader.hpp"
#include "pipeline/replay.hpp"

namespace blobscope {
namespace {

class SourceFeed final : public Feed {
public:
    SourceFeed(const std::string& address, const SourceSettings& settings, const std::stop_token& stop)
        : source_(openSource(address, settings, stop)), info_{.source = source_->info()} {
        std::error_code ignored;
        const bool local = address != "demo" && std::filesystem::exists(address, ignored);
        info_.run = {.source = local ? std::filesystem::absolute(address).string() : withoutPassword(address),
                     .frameRate = info_.source.frameRate};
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

std::unique_ptr<Feed> openFeed(const std::string& address, const SourceSettings& settings,
                               const std::stop_token& stop) {
    if (isRecording(address)) return openReplay(address, stop);
    return std::make_unique<SourceFeed>(address, settings, stop);
}

}  // namespace blobscope
