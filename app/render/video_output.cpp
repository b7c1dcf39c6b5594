#include "render/video_output.hpp"

#include <algorithm>

#include "geometry/pixel_aspect.hpp"
#include "media/video_encoder.hpp"
#include "render/gl_objects.hpp"
#include "render/gl_platform.hpp"
#include "render/renderer.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

std::filesystem::path soundFileOf(const RunInfo& run) {
    const std::filesystem::path source = run.source;
    std::error_code ignored;
    return source.is_absolute() && is_regular_file(source, ignored) ? source : std::filesystem::path();
}

// Draws and encodes on the thread that made it.
class VideoWriter final : public FrameWriter {
public:
    explicit VideoWriter(const OutputTarget& target)
        : FrameWriter(target), encoder_(draft(), target.run.frameRate, soundFileOf(target.run)) {}

    void write(const Frame& picture, const ResultPtr& frameResult) override {
        const View view{.picture = picture, .result = frameResult};
        const FrameResult& result = *view.result;
        const Size shown = trueSize(result.size, result.pixelAspect);
        if (pixels_.empty()) {
            size_ = shown;
            toSourceTime_ = result.sourceTime - result.time;
        }
        pixels_.resize(size_.area() * 4);
        surface_.begin(size_);
        if (shown != size_) clearTo({});

        const Box whole{0, 0, size_.width, size_.height};
        renderer_.take(view);
        renderer_.draw({size_, whole, fitPicture(result.size, whole, 1.0 * shown.width / result.size.width),
                        pointScale(size_)},
                       result.settings ? result.settings->overlay : OverlaySettings());
        glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels_.data());
        const int stride = size_.width * 4;
        encoder_.write({.size = size_, .planes = {&pixels_[pixels_.size() - stride]}, .strides = {-stride}},
                       result.time + toSourceTime_);
    }

    void leaveOut(std::int64_t /*first*/, std::int64_t /*last*/) override { lacksFrames_ = true; }

    // The encoder writes out each second by itself.
    void flush() override {}

    void finish() override {
        encoder_.close();
        if (!claim().isStream() && isWrittenInFragments(claim().name())) {
            joinFragments(claim().destination(), draft());
            claim().commit();
        }
        if (!lacksFrames_) return;
        throw Error("frames came faster than {} could be encoded; choose a smaller camera mode",
                    claim().name());
    }

    FileProgress progress() const override { return {claim().name(), encoder_.bytesWritten()}; }

private:
    VideoFile draft() const { return {claim().draft(), claim().name()}; }

    OffscreenContext context_;
    Renderer renderer_;
    GlSurface surface_;
    VideoEncoder encoder_;
    Size size_;
    Time toSourceTime_{};  // the sound starts at the first picture's place in the source
    bool lacksFrames_ = false;
    std::vector<std::uint8_t> pixels_;  // bottom row first
};

std::unique_ptr<FrameWriter> openVideoWriter(const OutputTarget& target) {
    return std::make_unique<VideoWriter>(target);
}

}  // namespace

void checkVideoFormat(const std::string& path) {
    checkVideoEnding(path);
}

SinkOpener claimVideoOutput(const std::string& path, bool overwrite, const InputFiles& inputs) {
    checkVideoFormat(path);
    return queuedSinkOpener(
        std::make_shared<OutputClaim>(path, overwrite, inputs), openVideoWriter,
        {.needs = [](const Settings& settings) { return overlayNeeds(settings.overlay, false).result; },
         .pictures = true,
         .mostBytes = 160 << 20,
         .mostFrames = 120});
}

}  // namespace blobscope
