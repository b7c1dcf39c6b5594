#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/session.hpp"

namespace blobscope::ui {

struct ExportFile {
    std::optional<Content> content;  // none is video
    std::string path;
};

struct ExportOrder {
    std::string address;
    std::vector<ExportFile> files;
    bool overwrite = false;
    std::optional<std::int64_t> frameLimit;  // for a source without an end
};

// Runs a source from start to end into files, as `track` would, beside the window's own session.
class WholeFileJob {
public:
    // Throws an Error, with nothing touched, if a file has the wrong ending, is taken or cannot be written.
    WholeFileJob(const std::shared_ptr<Device>& device, const Settings& settings, const ExportOrder& order);
    ~WholeFileJob();

    Session& session() { return session_; }
    Time elapsed() const { return Clock::now() - started_; }

    // The files are finished with the frames so far.
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }
    // Once every file is closed: whether all went well.
    std::optional<bool> outcome() const;

private:
    Session session_;
    Clock::time_point started_ = Clock::now();
    std::atomic<bool> cancelled_ = false;
    std::shared_future<bool> finishing_;
};

}  // namespace blobscope::ui
