// Labelling and compaction beside OpenCV, as CSV in microseconds. gpu_peers.py adds CUB, NPP and CuPy.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <regex>

#include "bench/timing.hpp"
#include "detect/blob_finder.hpp"
#include "detect/frame_uploader.hpp"
#include "detect/mask_patterns.hpp"
#include "media/source.hpp"

namespace blobscope {
namespace {

const DetectSettings raw{.mode = Mode::level, .polarity = Polarity::dark, .threshold = 128};

struct Scene {
    std::string name;
    std::function<cv::Mat1b(Size)> draw;
};

// The middle frame, scaled, and cut where Otsu's method says.
cv::Mat1b maskOfFootage(const std::filesystem::path& video, Size size) {
    const auto source = openSource(video, {});
    source->seek(source->info().frameCount.value_or(0) / 2);
    const std::optional<Frame> frame = source->read(allocateHostMemory, false);
    if (!frame) throw Error("{} has no frames", video.string());
    cv::Mat luma;
    patterns::lumaOf(*frame).convertTo(luma, CV_8U, frame->layout.deep ? 1.0 / 257 : 1);
    cv::resize(luma, luma, {size.width, size.height});
    cv::threshold(luma, luma, 0, 255, cv::THRESH_BINARY_INV | cv::THRESH_OTSU);
    return luma;
}

std::vector<Scene> labellingScenes(const std::vector<std::filesystem::path>& footage) {
    std::vector<Scene> scenes{{"discs-10", [](Size size) { return patterns::discs(size, 10); }},
                              {"discs-200", [](Size size) { return patterns::discs(size, 200); }},
                              {"silhouette", patterns::silhouette},
                              {"snake", patterns::snake}};
    for (const int grain : {1, 4, 16}) {
        for (const int percent : {10, 30, 50, 70, 90}) {
            scenes.push_back({fmt::format("grain-{}-{}%", grain, percent),
                              [=](Size size) { return patterns::noise(size, grain, percent / 100.0); }});
        }
    }
    for (const std::filesystem::path& video : footage) {
        scenes.push_back({video.stem(), [=](Size size) { return maskOfFootage(video, size); }});
    }
    return scenes;
}

std::vector<Scene> compactionScenes() {
    std::vector<Scene> scenes{{"discs-200", [](Size size) { return patterns::discs(size, 200); }}};
    for (const double percent : {0.1, 1.0, 10.0, 50.0, 100.0}) {
        scenes.push_back({fmt::format("grain-1-{}%", percent),
                          [=](Size size) { return patterns::noise(size, 1, percent / 100); }});
    }
    return scenes;
}

class Contest {
public:
    explicit Contest(DeviceInfo info) : device_(std::move(info)) {}

    Frame frameOf(const cv::Mat1b& mask) const { return patterns::darkOn(mask, device_.frameAllocator()); }

    // kernels: no read-back. device: frame on the device to blobs on the host. host: the upload too.
    static constexpr const char* labellingColumns = "blobs,kernels,device,host,opencv_stats,opencv_contours";

    std::string timeLabelling(const Frame& frame, bool peers) {
        const DeviceFrame picture = uploader_.upload(frame);
        const double device = medianMicroseconds([&] { finder_.find(picture, nullptr, raw, {}, found_); });
        const double host =
            medianMicroseconds([&] { finder_.find(uploader_.upload(frame), nullptr, raw, {}, found_); });
        const auto enqueue = [&] {
            labeller_.label(makeMaskSource(picture, nullptr, raw), raw);
            labeller_.listBlobs(sums_);
        };
        enqueue();
        sums_.enqueueFetch();
        queue_.finish();
        sums_.complete();
        const double kernels = timeUntilFinished(enqueue);
        return fmt::format("{},{:.1f},{:.1f},{:.1f},{}", found_.blobs.size(), kernels, device, host,
                           peers ? timeOpenCvLabelling(patterns::lumaOf(frame)) : ",");
    }

    // compact: threshold and ordered point list. with_ids: labelling too, so that each point names its blob.
    static constexpr const char* compactionColumns = "points,compact,with_ids,opencv";

    std::string timeCompaction(const Frame& frame, bool peers) {
        const MaskSource source = makeMaskSource(picture_ = uploader_.upload(frame), nullptr, raw);
        const cl::Buffer vertices = device_.makeBuffer(source.size.area() * sizeof(PointVertex));
        const cl::Buffer command = device_.makeBuffer(sizeof(cl_uint4));
        const double compact = timeUntilFinished(
            [&] { scatter_.toDisplay(queue_, {marker_.markAll(source)}, vertices, command); });
        const double withIds = timeUntilFinished([&] {
            labeller_.label(source, raw);
            labeller_.listBlobs(sums_);
            scatter_.toDisplay(queue_, {marker_.markAll(source), labeller_.nameRuns()}, vertices, command);
        });
        cl_uint count = 0;
        queue_.enqueueReadBuffer(command, CL_TRUE, 0, sizeof count, &count);
        return fmt::format("{},{:.1f},{:.1f},{}", count, compact, withIds,
                           peers ? timeOpenCvCompaction(patterns::lumaOf(frame)) : "");
    }

private:
    template <typename Enqueue>
    double timeUntilFinished(const Enqueue& enqueue) {
        return medianMicroseconds([&] {
            enqueue();
            queue_.finish();
        });
    }

    static void cutDark(const cv::Mat& luma, cv::Mat& mask) {
        cv::threshold(luma, mask, *raw.threshold - 1, 255, cv::THRESH_BINARY_INV);
    }

    static std::string timeOpenCvLabelling(const cv::Mat& luma) {
        cv::Mat mask, labels, stats, centers;
        const double withStats = medianMicroseconds([&] {
            cutDark(luma, mask);
            cv::connectedComponentsWithStats(mask, labels, stats, centers);
        });
        std::vector<std::vector<cv::Point>> contours;
        std::vector<cv::Moments> moments;
        const double withContours = medianMicroseconds([&] {
            cutDark(luma, mask);
            cv::findContours(mask, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
            moments.resize(contours.size());
            std::ranges::transform(contours, moments.begin(), [](const auto& c) { return cv::moments(c); });
        });
        return fmt::format("{:.1f},{:.1f}", withStats, withContours);
    }

    static std::string timeOpenCvCompaction(const cv::Mat& luma) {
        cv::Mat mask;
        std::vector<cv::Point> points;
        return fmt::format("{:.1f}", medianMicroseconds([&] {
                               cutDark(luma, mask);
                               cv::findNonZero(mask, points);
                           }));
    }

    Device device_;
    cl::CommandQueue queue_ = device_.makeQueue();
    FrameUploader uploader_{device_, queue_};
    BlobFinder finder_{device_, queue_};
    Labeller labeller_{device_, queue_};
    PointMarker marker_{device_, queue_};
    PointScatter scatter_{device_};
    ResultList<BlobSums> sums_{device_, queue_};
    DeviceFrame picture_;
    Detection found_;
};

void saveLuma(const Frame& frame, const std::filesystem::path& path) {
    const cv::Mat packed = patterns::lumaOf(frame).clone();
    std::ofstream(path, std::ios::binary)
        .write(packed.ptr<char>(), static_cast<std::streamsize>(packed.total()));
}

int runContest(int argc, char** argv) {
    std::string task;
    std::string device;
    std::string only;
    std::filesystem::path saveTo;
    std::vector<std::filesystem::path> footage;
    bool alone = false;
    CLI::App app("Times labelling or compaction beside OpenCV.");
    app.add_option("task", task)->required()->check(CLI::IsMember({"label", "compact"}));
    app.add_option("--device", device);
    app.add_option("--only", only, "A pattern for rows such as 1920,1080,snake");
    app.add_option("--save", saveTo, "A folder for each row's luma")->check(CLI::ExistingDirectory);
    app.add_option("--footage", footage, "Videos to label a frame of")->check(CLI::ExistingFile);
    app.add_flag("--alone", alone, "Leave OpenCV out");
    CLI11_PARSE(app, argc, argv);

    const bool label = task == "label";
    const std::regex wanted(only);
    Contest contest(chooseDevice(device));
    fmt::print("width,height,scene,{}\n", label ? Contest::labellingColumns : Contest::compactionColumns);
    for (const Size size : {Size{640, 480}, {1920, 1080}, {3840, 2160}}) {
        for (const Scene& scene : label ? labellingScenes(footage) : compactionScenes()) {
            const std::string row = fmt::format("{},{},{}", size.width, size.height, scene.name);
            if (!std::regex_search(row, wanted)) continue;
            const Frame frame = contest.frameOf(scene.draw(size));
            if (!saveTo.empty()) saveLuma(frame, saveTo / row);
            fmt::print("{},{}\n", row,
                       label ? contest.timeLabelling(frame, !alone) : contest.timeCompaction(frame, !alone));
        }
    }
    return 0;
}

}  // namespace
}  // namespace blobscope

int main(int argc, char** argv) {
    try {
        return blobscope::runContest(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
