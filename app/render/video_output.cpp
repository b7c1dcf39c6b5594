#include "render/video_output.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "core/bounded_queue.hpp"
#include "detect/luma_range.hpp"
#include "media/video_encoder.hpp"
#include "output/paths.hpp"
#include "render/gl_objects.hpp"
#include "render/gl_platform.hpp"
#include "render/renderer.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

// A file run waits with this many frames queued. A live run leaves frames out past the other two limits.
constexpr int fileRunFrames = 3;
constexpr int liveRunFrames = 120;
constexpr std::size_t liveRunPictureBytes = 160 << 20;

std::filesystem::path soundFileOf(const RunInfo& run) {
    const std::filesystem::path source = run.source;
    std::error_code ignored;
    return source.is_absolute() && is_regular_file(source, ignored) ? source : std::filesystem::path();
}

// Draws and encodes on the thread that made it.
class VideoWriter {
public:
    VideoWriter(const std::string& path, const RunInfo& run)
        : encoder_(path, run.frameRate, soundFileOf(run)) {}

    void write(View view) {
        if (view.picture.layout.deep) view.inspection.lumaRange = deepRange(view.picture);
        const FrameResult& result = *view.result;
        if (pixels_.empty()) size_ = result.size;
        pixels_.resize(size_.area() * 4);
        surface_.begin(size_);
        if (result.size != size_) clearTo({});

        const Box whole{0, 0, size_.width, size_.height};
        renderer_.take(view);
        renderer_.draw({size_, whole, fitPicture(result.size, whole), pointScale(size_)},
                       result.settings ? result.settings->overlay : OverlaySettings());
        glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels_.data());
        const int stride = size_.width * 4;
        encoder_.write({.size = size_, .planes = {&pixels_[pixels_.size() - stride]}, .strides = {-stride}},
                       result.time);
    }

    VideoEncoder& encoder() { return encoder_; }

private:
    // Sinks do not get the detector's range, so it is measured here. It only widens, and so cannot flicker.
    LumaRange deepRange(const Frame& picture) {
        const Size size = picture.layout.size;
        for (int y = 0; y < size.height; ++y) {
            const auto [low, high] =
                std::ranges::minmax(std::span(picture.lumaRow<std::uint16_t>(y), size.width));
            usedLumas_.black = std::min<double>(usedLumas_.black, low / stepsPerLuma);
            usedLumas_.white = std::max<double>(usedLumas_.white, high / stepsPerLuma);
        }
        return rangeToShow(usedLumas_);
    }

    OffscreenContext context_;  // first, so that a machine without GL leaves the file alone
    Renderer renderer_;
    GlSurface surface_;
    VideoEncoder encoder_;
    Size size_;
    LumaRange usedLumas_{255, 0};
    std::vector<std::uint8_t> pixels_;  // bottom row first
};

class VideoSink final : public Sink {
public:
    VideoSink(const std::string& path, const RunInfo& run) : status_{.name = path} {
        std::future<void> opened = opened_.get_future();
        thread_ = std::jthread([this, path, run] { work(path, run); });
        opened.get();
    }

    ~VideoSink() override { queue_.close(); }

    Needs needs(const Settings& settings) const override {
        return overlayNeeds(settings.overlay, false).result;
    }

    void push(const Frame& picture, const ResultPtr& result, bool live) override {
        if (live && (queued_ >= liveRunFrames || queued_ * picture.layout.bytes() > liveRunPictureBytes)) {
            const std::lock_guard lock(mutex_);
            ++status_.leftOut;
            status_.problem = "the video is encoded too slowly, so frames were left out";
            return;
        }
        for (int queued = queued_; !live && queued >= fileRunFrames; queued = queued_) queued_.wait(queued);
        throwIfFailed();
        ++queued_;
        queue_.push({.picture = picture, .result = result});
    }

    void close() override {
        queue_.close();
        thread_.join();
        throwIfFailed();
        if (status_.leftOut == 0) return;
        throw Error(
            "{} lacks {} frames, which came faster than they could be encoded; choose a smaller camera mode",
            status_.name, status_.leftOut);
    }

    SinkStatus status() const override {
        const std::lock_guard lock(mutex_);
        return status_;
    }

private:
    void throwIfFailed() const {
        const std::lock_guard lock(mutex_);
        if (failure_) std::rethrow_exception(failure_);
    }

    void work(const std::string& path, const RunInfo& run) {
        turnWriteSignalsIntoErrors();
        std::optional<VideoWriter> writer;
        try {
            writer.emplace(path, run);
        } catch (...) {
            return opened_.set_exception(std::current_exception());
        }
        opened_.set_value();
        try {
            writeAll(*writer);
        } catch (...) {
            const std::lock_guard lock(mutex_);
            failure_ = std::current_exception();
        }
        queued_ = 0;
        queued_.notify_one();
    }

    void writeAll(VideoWriter& writer) {
        std::optional<Time> firstTime;
        while (const std::optional<View> view = queue_.pop()) {
            writer.write(*view);
            --queued_;
            queued_.notify_one();
            if (!firstTime) firstTime = view->result->time;
            const std::lock_guard lock(mutex_);
            ++status_.frames;
            status_.duration = view->result->time - *firstTime;
            status_.bytes = writer.encoder().bytesWritten();
        }
        writer.encoder().close();
    }

    BoundedQueue<View> queue_{liveRunFrames};
    std::atomic<int> queued_ = 0;  // with the frame that is being written
    std::promise<void> opened_;
    mutable std::mutex mutex_;
    SinkStatus status_;
    std::exception_ptr failure_;
    std::jthread thread_;  // last, so that it is joined first
};

}  // namespace

void checkVideoFormat(const std::string& path) {
    checkVideoEnding(path);
}

std::unique_ptr<Sink> openVideoOutput(const std::string& path, bool overwrite, const RunInfo& run) {
    checkVideoFormat(path);
    checkOutputPath(path, overwrite, {run.source});
    return std::make_unique<VideoSink>(path, run);
}

}  // namespace blobscope
