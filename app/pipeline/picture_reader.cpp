#include "pipeline/picture_reader.hpp"

#include <utility>

namespace blobscope {

PictureReader::PictureReader(std::string address, SourceSettings settings, std::stop_token stop)
    : address_(std::move(address)), settings_(std::move(settings)), stop_(std::move(stop)) {}

Frame PictureReader::pictureOf(const FrameResult& result, const FeedNeeds& needs) {
    if (failed_ || !needs.result.picture) return {};
    try {
        return read(result, needs);
    } catch (const Error&) {
        failed_ = true;
        throw;
    }
}

Frame PictureReader::read(const FrameResult& result, const FeedNeeds& needs) {
    if (!source_) source_ = openSource(address_, settings_, stop_);
    if (result.sourceFrame != next_) {
        if (!source_->info().seekable) return {};
        source_->seek(result.sourceFrame);
    }
    next_ = result.sourceFrame + 1;
    const std::optional<Frame> picture = source_->read(needs.allocate, needs.result.color);
    return picture && picture->layout.size == result.size ? *picture : Frame();
}

}  // namespace blobscope
