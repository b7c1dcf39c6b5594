#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <thread>

#include "media/decoder.hpp"
#include "media/frame_clock.hpp"
#include "media/frame_converter.hpp"
#include "media/image_list.hpp"
#include "media/openers.hpp"
#include "media/sampling.hpp"
#include "media/sequence_check.hpp"

namespace blobscope {
namespace {

av::Handle<AVFrame> decodeImage(const StoredImage& image, const TiffScale& scale) {
    if (image.tiff) return readTiffImage(*image.tiff, scale);
    Demuxer demuxer(locateFile(image.path), {});
    Decoder decoder(*demuxer.stream().codecpar, Decoder::Threads::none, image.path);
    av::Handle<AVFrame> picture = av::newFrame();
    if (decoder.pull(demuxer, *picture)) return picture;
    checkRefusedSize();
    throw Error("{} is damaged or cut off", image.path);
}

bool hasOwnTimes(const std::vector<StoredImage>& images) {
    const auto fails = [](const StoredImage& a, const StoredImage& b) {
        return !a.seconds || !b.seconds || !(*b.seconds - *a.seconds > 1e-8 && *b.seconds - *a.seconds < 1e7);
    };
    return images.size() > 1 && std::ranges::adjacent_find(images, fails) == images.end();
}

// An image that cannot be read leaves a gap in the frame numbers, and is reported at the end.
class ImageSource final : public Source {
public:
    ImageSource(const std::filesystem::path& path, const SourceSettings& settings, std::stop_token stop)
        : stop_(std::move(stop)),
          list_(listImages(path, settings.channel, stop_)),
          ownTimes_(!settings.imageRate && hasOwnTimes(list_.images)),
          info_(describe(path, settings)) {
        held_ = takeNext();
        if (!held_) throw Error("{}", list_.damage);
        info_.size = uprightSize(*held_);
        checkPictureSize(info_.size);
        converter_.settleBackdrop(*held_);
        constexpr std::size_t pixelsAhead = 40'000'000;
        lookAhead_ = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1,
                                             1 + pixelsAhead / info_.size.area());
        if (!settings.imageRate && !list_.holdsStack && count() > 1) checkForUnrelatedPictures();
    }

    const SourceInfo& info() const override { return info_; }

    std::optional<Frame> read(const FrameAllocator& allocate, bool color) override {
        const av::Handle<AVFrame> picture = held_ ? std::move(held_) : takeNext();
        if (stop_.stop_requested()) return std::nullopt;
        if (picture) return toFrame(*picture, next_ - 1, allocate, color);
        const std::string& fault = list_.damage.empty() ? list_.gap : list_.damage;
        if (!fault.empty()) throw Error("{}; the other pictures were used", fault);
        return std::nullopt;
    }

    void seek(std::int64_t index) override {
        held_.reset();
        decoding_.clear();
        const auto found = std::ranges::lower_bound(list_.images, index, {}, &StoredImage::index);
        next_ = std::min(found - list_.images.begin(), count() - 1);
    }

    std::vector<Frame> sample() override {
        std::vector<Frame> frames;
        decodeEach(spreadOver(count(), sampleCount(info_.size)),
                   [&](std::int64_t place, const AVFrame& picture) {
                       if (uprightSize(picture) != info_.size) return;
                       Frame frame = toFrame(picture, place, allocateHostMemory, true);
                       if (frames.empty() || frame.layout == frames.front().layout)
                           frames.push_back(std::move(frame));
                   });
        return frames;
    }

private:
    using Decoding = std::future<av::Handle<AVFrame>>;

    std::int64_t count() const { return std::ssize(list_.images); }

    double secondsSinceFirst(const StoredImage& image) const {
        return image.seconds.value_or(0) - list_.images.front().seconds.value_or(0);
    }

    SourceInfo describe(const std::string& name, const SourceSettings& settings) const {
        const std::int64_t frames = list_.images.back().index + 1;
        const std::optional<double> interval =
            ownTimes_ ? secondsSinceFirst(list_.images.back()) / static_cast<double>(frames - 1)
                      : list_.interval;
        const double rate = settings.imageRate.value_or(interval ? 1 / *interval : usualImageRate);
        SourceInfo info{.name = name,
                        .frameRate = rate,
                        .seekable = true,
                        .singlePicture = count() == 1,
                        .frameCount = frames,
                        .duration = fromSeconds(static_cast<double>(frames) / rate),
                        .images = true,
                        .channels = list_.channels,
                        .notes = list_.notes};
        if (interval && std::abs(*interval * rate - 1) > 0.01) {
            info.notes.push_back(fmt::format("{} states a frame every {:g} s, but --image-rate {:g} is used",
                                             name, *interval, rate));
        }
        return info;
    }

    void checkForUnrelatedPictures() {
        SequenceCheck check;
        decodeEach(SequenceCheck::placesAmong(count()), [&](std::int64_t place, const AVFrame& picture) {
            check.add(place, converter_.convert(picture, allocateHostMemory, false));
        });
        if (check.picturesAreUnrelated()) {
            takeAsUnrelated();
        } else if (check.isDoubtfulPair()) {
            info_.notes.push_back(
                fmt::format("the two pictures in {} differ much, but are read as a sequence; if they are "
                            "unrelated, open each alone",
                            info_.name));
        }
    }

    // The numbers in the names of such pictures promise nothing, so they leave no gaps.
    void takeAsUnrelated() {
        for (std::int64_t place = 0; place < count(); ++place) list_.images[place].index = place;
        list_.gap.clear();
        info_.frameCount = count();
        info_.duration = fromSeconds(static_cast<double>(count()) / info_.frameRate);
        info_.unrelatedPictures = true;
        info_.notes.push_back(
            fmt::format("the pictures in {} seem unrelated, so each is analysed alone; if they are a "
                        "sequence, give --image-rate",
                        info_.name));
    }

    Decoding start(std::int64_t place) const {
        return std::async(std::launch::async, decodeImage, list_.images[place], list_.scale);
    }

    av::Handle<AVFrame> finishFirst(std::deque<Decoding>& decoding) {
        Decoding first = std::move(decoding.front());
        decoding.pop_front();
        try {
            return first.get();
        } catch (const Error& error) {
            if (list_.damage.empty()) list_.damage = error.what();
            return nullptr;
        }
    }

    // Of those that can be read. It leaves the reading position alone.
    void decodeEach(const std::vector<std::int64_t>& places,
                    const std::function<void(std::int64_t, const AVFrame&)>& use) {
        std::deque<Decoding> decoding;
        for (std::size_t i = 0; i < places.size() && !stop_.stop_requested(); ++i) {
            while (decoding.size() < std::min(lookAhead_, places.size() - i))
                decoding.push_back(start(places[i + decoding.size()]));
            if (const av::Handle<AVFrame> picture = finishFirst(decoding)) use(places[i], *picture);
        }
    }

    av::Handle<AVFrame> takeNext() {
        av::Handle<AVFrame> picture;
        for (; !picture && next_ < count() && !stop_.stop_requested(); ++next_) {
            while (decoding_.size() < std::min<std::size_t>(lookAhead_, count() - next_)) {
                decoding_.push_back(start(next_ + std::ssize(decoding_)));
            }
            picture = finishFirst(decoding_);
        }
        return picture;
    }

    Frame toFrame(const AVFrame& picture, std::int64_t place, const FrameAllocator& allocate, bool color) {
        if (info_.unrelatedPictures) converter_.settleBackdrop(picture);
        Frame frame = converter_.convert(picture, allocate, color);
        const StoredImage& image = list_.images[place];
        placeEvenly(frame, image.index, info_.frameRate);
        if (ownTimes_) frame.time = fromSeconds(secondsSinceFirst(image));
        return frame;
    }

    std::stop_token stop_;
    ImageList list_;
    bool ownTimes_;
    SourceInfo info_;
    FrameConverter converter_;
    std::size_t lookAhead_ = 1;      // images that are decoded side by side
    std::deque<Decoding> decoding_;  // from `next_` on
    std::int64_t next_ = 0;          // a place in the list
    av::Handle<AVFrame> held_;       // the first, which told the size
};

}  // namespace

std::unique_ptr<Source> openImages(const std::filesystem::path& path, const SourceSettings& settings,
                                   std::stop_token stop) {
    return std::make_unique<ImageSource>(path, settings, std::move(stop));
}

}  // namespace blobscope
