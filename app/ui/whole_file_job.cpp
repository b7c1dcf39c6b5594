#include "ui/whole_file_job.hpp"

#include <spdlog/spdlog.h>

#include <set>

#include "render/video_output.hpp"

namespace blobscope::ui {
namespace {

SessionOptions wholeFileOptions(const ExportOrder& order) {
    SessionOptions options{.network = false, .frameLimit = order.frameLimit};
    std::set<std::string> paths;
    for (const ExportFile& file : order.files) {
        file.content ? checkOutputFormat(*file.content, file.path) : checkVideoFormat(file.path);
        if (!paths.insert(file.path).second)
            throw UsageError("{} is named twice; give each output its own file", file.path);
        checkOutputPath(file.path, order.overwrite, {order.address});
        options.outputs.emplace_back([file, overwrite = order.overwrite](const RunInfo& run) {
            return file.content ? openFileOutput(*file.content, file.path, overwrite, run)
                                : openVideoOutput(file.path, overwrite, run);
        });
    }
    return options;
}

}  // namespace

WholeFileJob::WholeFileJob(const std::shared_ptr<Device>& device, const Settings& settings,
                           const ExportOrder& order)
    : session_(device, settings, wholeFileOptions(order)) {
    session_.open(order.address);
    finishing_ = std::async(std::launch::async, [this] {
        while (!cancelled_ && !session_.waitUntilFinished(std::chrono::milliseconds(50))) continue;
        return session_.finish();
    });
}

WholeFileJob::~WholeFileJob() {
    if (!outcome()) spdlog::warn("the window closed during an export; its files hold only the frames so far");
    cancel();
}

std::optional<bool> WholeFileJob::outcome() const {
    if (finishing_.wait_for(Time(0)) != std::future_status::ready) return std::nullopt;
    return finishing_.get();
}

}  // namespace blobscope::ui
