#include "ui/whole_file_job.hpp"

#include <spdlog/spdlog.h>

#include "media/address.hpp"
#include "render/video_output.hpp"

namespace blobscope::ui {
namespace {

SessionOptions wholeFileOptions(const ExportOrder& order, const Settings& settings) {
    SessionOptions options{.network = false, .frameLimit = order.frameLimit};
    const InputFiles inputs({localPath(order.address).value_or(""), settings.detect.backgroundFile});
    for (const ExportFile& file : order.files) {
        options.outputs.push_back(file.content
                                      ? claimFileOutput(*file.content, file.path, order.overwrite, inputs)
                                      : claimVideoOutput(file.path, order.overwrite, inputs));
    }
    return options;
}

}  // namespace

WholeFileJob::WholeFileJob(const std::shared_ptr<Device>& device, const Settings& settings,
                           const ExportOrder& order)
    : session_(device, settings, wholeFileOptions(order, settings)) {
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
