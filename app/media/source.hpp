#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/frame.hpp"
#include "settings/source_settings.hpp"

namespace blobscope {

struct SourceInfo {
    std::string name;  // for messages, titles and files; holds no password
    Size size;
    double frameRate = 30;  // nominal
    bool live = false;      // it does not wait for its reader: a camera or an endless stream
    bool seekable = false;
    bool singlePicture = false;
    std::optional<std::int64_t> frameCount;  // may be an estimate
    std::optional<Time> duration;
    bool images = false;             // its rate comes from the settings, or from a stack's description
    bool unrelatedPictures = false;  // no sequence: each is to be analysed as a single picture
    std::int64_t channels = 1;       // that a stack offers
    std::vector<std::string> notes;  // what its user should know of how it is read
};

// A live source is absent, has vanished or hangs. Opening it again later may work.
class SourceLost : public Error {
public:
    using Error::Error;
};

// Pictures in order. One thread at a time.
class Source {
public:
    virtual ~Source() = default;

    virtual const SourceInfo& info() const = 0;

    // Waits for the next frame; nothing at the end or after a stop request. A damaged file gives every
    // frame that can be decoded, and then throws an Error in place of its end.
    virtual std::optional<Frame> read(const FrameAllocator& allocate, bool color) = 0;

    // The next read gives exactly this frame, or the last if there are fewer. Seekable sources only.
    virtual void seek(std::int64_t index) = 0;

    // Frames from all over a seekable source or the demo, in order and with their colour, to learn its
    // background from; of any other, only a single picture. It leaves the reading position alone.
    virtual std::vector<Frame> sample() = 0;
};

// `address` is a file, a folder of images, a camera, a URL, "-" or "demo". A stop request ends any wait,
// here and in the source.
std::unique_ptr<Source> openSource(const std::string& address, const SourceSettings& settings,
                                   std::stop_token stop = {});

// The address as it may be shown or saved.
std::string withoutPassword(const std::string& address);

}  // namespace blobscope
