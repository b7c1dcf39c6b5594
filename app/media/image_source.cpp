#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <future>
#include <thread>

#include "core/files.hpp"
#include "core/text.hpp"
#include "media/decoder.hpp"
#include "media/frame_clock.hpp"
#include "media/frame_converter.hpp"
#include "media/openers.hpp"
#include "media/sampling.hpp"
#include "media/tiff_reader.hpp"

namespace blobscope {
namespace {

struct StoredImage {
    std::string path;
    std::optional<TiffPage> page;
};

// Sorts as people count: by the value of each number, whatever its leading zeros, and in any letter case.
std::string naturalKey(const std::string& name) {
    constexpr const char* digits = "0123456789";
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t first = std::min(name.find_first_of(digits, at), name.size());
        const std::size_t end = std::min(name.find_first_not_of(digits, first), name.size());
        key += toLower(name.substr(at, first - at));
        const std::size_t start = std::min(name.find_first_not_of('0', first), end);
        if (end > first) key += fmt::format("{:03}{}", end - start, name.substr(start, end - start));
        at = end;
    }
    return key;
}

std::vector<std::filesystem::path> imagesIn(const std::filesystem::path& folder) {
    std::error_code error;
    std::vector<std::pair<std::string, std::filesystem::path>> keyed;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        std::error_code unreadable;
        if (isImageName(entry.path()) && entry.is_regular_file(unreadable)) {
            keyed.emplace_back(naturalKey(entry.path().filename()), entry.path());
        }
    }
    if (error) throw Error("cannot read {}: {}; check its permissions", folder.string(), error.message());
    if (keyed.empty())
        throw Error("{} holds no images; choose a folder of images, or one video", folder.string());
    std::ranges::sort(keyed);
    std::vector<std::filesystem::path> paths;
    paths.reserve(keyed.size());
    for (auto& [key, path] : keyed) paths.push_back(std::move(path));
    return paths;
}

av::Handle<AVFrame> decodeImage(const StoredImage& image) {
    if (image.page) return readTiffPage(image.path, *image.page);
    Demuxer demuxer(locateFile(image.path), {});
    Decoder decoder(*demuxer.stream().codecpar, Decoder::Threads::none, image.path);
    av::Handle<AVFrame> picture = av::newFrame();
    if (decoder.pull(demuxer, *picture)) return picture;
    checkRefusedSize();
    throw Error("{} is damaged or cut off", image.path);
}

// An image that cannot be read leaves a gap in the frame numbers, and is reported at the end.
class ImageSource final : public Source {
public:
    ImageSource(const std::filesystem::path& path, const SourceSettings& settings, std::stop_token stop)
        : stop_(std::move(stop)) {
        for (const auto& file : std::filesystem::is_directory(path) ? imagesIn(path) : std::vector{path})
            add(file);
        info_ = {.name = path,
                 .frameRate = settings.imageRate,
                 .seekable = true,
                 .singlePicture = count() == 1,
                 .frameCount = count(),
                 .duration = fromSeconds(static_cast<double>(count()) / settings.imageRate)};
        held_ = takeNext();
        if (!held_) throw Error("{}", damage_);
        info_.size = uprightSize(*held_);
        checkPictureSize(info_.size);
        converter_.settleBackdrop(*held_);
        constexpr std::size_t pixelsAhead = 40'000'000;
        lookAhead_ = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1,
                                             1 + pixelsAhead / info_.size.area());
    }

    const SourceInfo& info() const override { return info_; }

    std::optional<Frame> read(const FrameAllocator& allocate, bool color) override {
        const av::Handle<AVFrame> picture = held_ ? std::move(held_) : takeNext();
        if (stop_.stop_requested()) return std::nullopt;
        if (picture) return toFrame(*picture, next_ - 1, allocate, color);
        if (!damage_.empty()) throw Error("{}; the other pictures were used", damage_);
        return std::nullopt;
    }

    void seek(std::int64_t index) override {
        held_.reset();
        decoding_.clear();
        next_ = std::clamp<std::int64_t>(index, 0, count() - 1);
    }

    std::vector<Frame> sample() override {
        const std::vector<std::int64_t> places = spreadOver(count(), sampleCount(info_.size));
        std::deque<Decoding> decoding;
        std::vector<Frame> frames;
        for (std::size_t i = 0; i < places.size() && !stop_.stop_requested(); ++i) {
            while (decoding.size() < std::min(lookAhead_, places.size() - i))
                decoding.push_back(start(places[i + decoding.size()]));
            const av::Handle<AVFrame> picture = finishFirst(decoding);
            if (!picture || uprightSize(*picture) != info_.size) continue;
            Frame frame = toFrame(*picture, places[i], allocateHostMemory, true);
            if (frames.empty() || frame.layout == frames.front().layout) frames.push_back(std::move(frame));
        }
        return frames;
    }

private:
    using Decoding = std::future<av::Handle<AVFrame>>;

    std::int64_t count() const { return std::ssize(images_); }

    void add(const std::filesystem::path& file) {
        if (!isTiff(file)) {
            images_.push_back({file});
            return;
        }
        try {
            const TiffPages list = listTiffPages(file);
            for (const TiffPage page : list.pages) images_.push_back({file, page});
            if (list.cutOff)
                damage_ = fmt::format("{} is cut off after page {}", file.string(), list.pages.size());
        } catch (const Error&) {
            images_.push_back({file, TiffPage()});  // fails again when its turn comes
        }
    }

    Decoding start(std::int64_t index) const {
        return std::async(std::launch::async, decodeImage, images_[index]);
    }

    av::Handle<AVFrame> finishFirst(std::deque<Decoding>& decoding) {
        Decoding first = std::move(decoding.front());
        decoding.pop_front();
        try {
            return first.get();
        } catch (const Error& error) {
            if (damage_.empty()) damage_ = error.what();
            return nullptr;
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

    Frame toFrame(const AVFrame& picture, std::int64_t index, const FrameAllocator& allocate, bool color) {
        Frame frame = converter_.convert(picture, allocate, color);
        placeEvenly(frame, index, info_.frameRate);
        return frame;
    }

    std::stop_token stop_;
    std::vector<StoredImage> images_;
    SourceInfo info_;
    FrameConverter converter_;
    std::size_t lookAhead_ = 1;      // images that are decoded side by side
    std::deque<Decoding> decoding_;  // from `next_` on
    std::int64_t next_ = 0;
    av::Handle<AVFrame> held_;  // the first, which told the size
    std::string damage_;
};

}  // namespace

bool isImageName(const std::filesystem::path& path) {
    static constexpr std::array endings{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".pgm", ".ppm",
                                        ".pbm", ".pnm", ".webp", ".tga", ".jp2",  ".exr", ".dpx"};
    return !path.filename().string().starts_with('.') &&
           std::ranges::find(endings, endingOf(path)) != endings.end();
}

std::unique_ptr<Source> openImages(const std::filesystem::path& path, const SourceSettings& settings,
                                   std::stop_token stop) {
    return std::make_unique<ImageSource>(path, settings, std::move(stop));
}

}  // namespace blobscope
