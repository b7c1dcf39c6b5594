#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "pipeline/feed.hpp"

namespace blobscope {

// Reads the pictures of results that come without theirs, from an opening of the source of its own.
// One thread at a time.
class PictureReader {
public:
    // It opens nothing until a picture is asked for.
    PictureReader(std::string address, SourceSettings settings, std::stop_token stop = {});

    // Empty if the source has no such picture. After it has thrown an Error, all are empty.
    Frame pictureOf(const FrameResult& result, const FeedNeeds& needs);

private:
    Frame read(const FrameResult& result, const FeedNeeds& needs);

    std::string address_;
    SourceSettings settings_;
    std::stop_token stop_;
    std::unique_ptr<Source> source_;
    std::int64_t next_ = 0;
    bool failed_ = false;
};

}  // namespace blobscope
