extern "C" {
#include <libavutil/imgutils.h>
}
#include <linux/videodev2.h>
#include <sys/mman.h>

#include <cerrno>
#include <cmath>
#include <cstring>

#include "media/camera_mode.hpp"
#include "media/decoder.hpp"
#include "media/frame_clock.hpp"
#include "media/frame_converter.hpp"
#include "media/openers.hpp"
#include "media/v4l2_device.hpp"

namespace blobscope {
namespace {

constexpr v4l2_buffer blankBuffer{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};

struct Unmap {
    std::size_t length = 0;
    void operator()(std::uint8_t* bytes) const { munmap(bytes, length); }
};
using Mapping = std::unique_ptr<std::uint8_t, Unmap>;

// The picture's format, without its pixels.
av::Handle<AVFrame> describePixels(const v4l2_pix_format& stated, AVPixelFormat pixels) {
    av::Handle<AVFrame> picture = av::newFrame();
    picture->format = pixels;
    picture->width = static_cast<int>(stated.width);
    picture->height = static_cast<int>(stated.height);
    av_image_fill_linesizes(picture->linesize, pixels, picture->width);
    // The driver states the first plane's stride, and the others are padded in proportion.
    const std::int64_t tight = picture->linesize[0];
    for (int& stride : picture->linesize)
        stride = static_cast<int>(stride * std::max<std::int64_t>(stated.bytesperline, tight) / tight);

    const bool full =
        stated.quantization == V4L2_QUANTIZATION_FULL_RANGE ||
        (stated.quantization == V4L2_QUANTIZATION_DEFAULT && stated.colorspace == V4L2_COLORSPACE_JPEG);
    if (full) picture->color_range = AVCOL_RANGE_JPEG;
    const std::uint32_t encoding =
        stated.ycbcr_enc != V4L2_YCBCR_ENC_DEFAULT
            ? stated.ycbcr_enc
            : static_cast<std::uint32_t>(V4L2_MAP_YCBCR_ENC_DEFAULT(stated.colorspace));
    if (encoding == V4L2_YCBCR_ENC_709) picture->colorspace = AVCOL_SPC_BT709;
    if (encoding == V4L2_YCBCR_ENC_BT2020) picture->colorspace = AVCOL_SPC_BT2020_NCL;
    return picture;
}

// Frames are numbered by the driver's count, so one that was missed leaves a gap.
class CameraSource final : public Source {
public:
    CameraSource(const std::string& address, const SourceSettings& settings, std::stop_token stop)
        : stop_(std::move(stop)),
          device_(address),
          info_(configure(address, settings)),
          clock_(info_.frameRate) {
        startStreaming();
        // Some cameras reset their controls when they start.
        info_.notes = device_.setControls(settings.cameraControls);
    }

    const SourceInfo& info() const override { return info_; }

    std::optional<Frame> read(const FrameAllocator& allocate, bool color) override {
        constexpr std::chrono::seconds warmUp(4);
        const Clock::time_point deadline =
            Clock::now() + silenceLimit(info_.frameRate) + (lastSequence_ ? Time(0) : warmUp);
        while (device_.descriptor().awaitInput(stop_, deadline)) {
            std::optional<v4l2_buffer> buffer = takeNewest();
            if (!buffer) continue;
            std::optional<Frame> frame;
            if (loadPicture(*buffer)) frame = converter_.convert(*picture_, allocate, color);
            if (frame) place(*frame, *buffer);
            device_.demand(VIDIOC_QBUF, &*buffer);
            if (frame) return frame;
        }
        if (stop_.stop_requested()) return std::nullopt;
        throw SourceLost("the camera {} has stopped sending", info_.name);
    }

    void seek(std::int64_t /*index*/) override { throw Error("a camera cannot be wound back or forward"); }

    std::vector<Frame> sample() override { return {}; }

private:
    SourceInfo configure(const std::string& address, const SourceSettings& settings) {
        const std::vector<CameraMode> modes = device_.modes();
        if (modes.empty()) throw Error("the camera {} sends no pixel format that can be read", address);
        const ModeChoice mode = chooseMode(modes, settings, address);
        format_ = &cameraFormat(mode.format);

        v4l2_format format{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
        v4l2_pix_format& pixels = format.fmt.pix;
        pixels.width = mode.size.width;
        pixels.height = mode.size.height;
        pixels.pixelformat = format_->fourcc();
        device_.demand(VIDIOC_S_FMT, &format);
        if (pixels.pixelformat != format_->fourcc())
            throw Error("the camera {} refuses {}; choose another format", address, mode.format);
        const Size size{static_cast<int>(pixels.width), static_cast<int>(pixels.height)};
        checkPictureSize(size);

        if (format_->codec == AV_CODEC_ID_NONE) {
            picture_ = describePixels(pixels, format_->pixels);
        } else {
            decoder_.emplace(*av::newParameters(format_->codec), Decoder::Threads::withinFrames, address);
        }
        return {.name = address, .size = size, .frameRate = setRate(mode.rate), .live = true};
    }

    // Gives the rate that the camera settles on.
    double setRate(double rate) const {
        v4l2_streamparm parameters{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
        v4l2_fract& interval = parameters.parm.capture.timeperframe;
        interval = {1000, static_cast<std::uint32_t>(std::lround(rate * 1000))};
        const bool known =
            (rate > 0 && device_.ask(VIDIOC_S_PARM, &parameters)) || device_.ask(VIDIOC_G_PARM, &parameters);
        if (!known || interval.numerator == 0 || interval.denominator == 0) return SourceInfo().frameRate;
        return static_cast<double>(interval.denominator) / interval.numerator;
    }

    void startStreaming() {
        v4l2_requestbuffers request{.count = 4, .type = blankBuffer.type, .memory = blankBuffer.memory};
        device_.demand(VIDIOC_REQBUFS, &request);
        for (std::uint32_t index = 0; index < request.count; ++index) {
            v4l2_buffer buffer = blankBuffer;
            buffer.index = index;
            device_.demand(VIDIOC_QUERYBUF, &buffer);
            void* bytes = mmap(nullptr, buffer.length, PROT_READ | PROT_WRITE, MAP_SHARED,
                               device_.descriptor().number(), buffer.m.offset);
            if (bytes == MAP_FAILED)
                throw SourceLost("cannot reach the camera's memory: {}", std::strerror(errno));
            mappings_.emplace_back(static_cast<std::uint8_t*>(bytes), Unmap{buffer.length});
            device_.demand(VIDIOC_QBUF, &buffer);
        }
        device_.demand(VIDIOC_STREAMON, &request.type);
    }

    // Older ones go straight back, unless the codec needs them for the next picture.
    std::optional<v4l2_buffer> takeNewest() {
        std::optional<v4l2_buffer> newest;
        for (std::size_t taken = 0; taken < (format_->codec == AV_CODEC_ID_H264 ? 1 : mappings_.size());
             ++taken) {
            v4l2_buffer buffer = blankBuffer;
            if (!device_.ask(VIDIOC_DQBUF, &buffer)) {
                if (errno == EAGAIN) break;
                throw SourceLost("the camera {} is gone", info_.name);
            }
            if (newest) device_.demand(VIDIOC_QBUF, &*newest);
            newest = buffer;
        }
        return newest;
    }

    // False for a buffer that arrived broken.
    bool loadPicture(const v4l2_buffer& buffer) {
        if ((buffer.flags & V4L2_BUF_FLAG_ERROR) != 0 || buffer.bytesused == 0) return false;
        std::uint8_t* bytes = mappings_.at(buffer.index).get();
        if (!decoder_) {
            const int needed = av_image_fill_pointers(picture_->data, format_->pixels, picture_->height,
                                                      bytes, picture_->linesize);
            return needed > 0 && buffer.bytesused >= static_cast<std::uint32_t>(needed);
        }
        packet_->data = bytes;  // the decoder copies a packet that it does not own
        packet_->size = static_cast<int>(buffer.bytesused);
        decoder_->send(packet_.get());
        return decoder_->receive(*picture_);
    }

    void place(Frame& frame, const v4l2_buffer& buffer) {
        // Some drivers leave the count at 0, and it wraps after years.
        const auto steps =
            static_cast<std::int32_t>(buffer.sequence - lastSequence_.value_or(buffer.sequence));
        index_ += std::max(steps, 1);
        lastSequence_ = buffer.sequence;
        frame.index = index_;
        frame.time = clock_.next(std::chrono::seconds(buffer.timestamp.tv_sec) +
                                 std::chrono::microseconds(buffer.timestamp.tv_usec));
    }

    std::stop_token stop_;
    V4l2Device device_;
    std::vector<Mapping> mappings_;
    const CameraFormat* format_ = nullptr;
    std::optional<Decoder> decoder_;
    av::Handle<AVPacket> packet_ = av::newPacket();
    av::Handle<AVFrame> picture_ = av::newFrame();
    FrameConverter converter_;
    SourceInfo info_;  // configure() also fills the members above
    FrameClock clock_;
    std::optional<std::uint32_t> lastSequence_;
    std::int64_t index_ = -1;
};

}  // namespace

std::unique_ptr<Source> openCamera(const std::string& address, const SourceSettings& settings,
                                   std::stop_token stop) {
    return std::make_unique<CameraSource>(address, settings, std::move(stop));
}

}  // namespace blobscope
