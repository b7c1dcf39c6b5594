#pragma once

#include <functional>
#include <memory>

#include "network/service_notifier.hpp"
#include "pipeline/board.hpp"
#include "pipeline/disk_thread.hpp"
#include "pipeline/notices.hpp"
#include "pipeline/outputs.hpp"
#include "pipeline/session.hpp"

namespace blobscope {

// What outlasts a source. Only the analysis thread changes it.
struct SessionState {
    SessionOptions options;
    std::shared_ptr<const Settings> settings;
    std::shared_ptr<Device> device;
    std::function<void()> wake;  // makes the analysis thread look for work
    ViewNeeds viewNeeds;
    double speed = 1;
    bool failed = false;

    Board board{options.onChange};
    Notices notices;
    // What it has done shows in the status and the notices.
    DiskThread disk{[this] {
        wake();
        if (options.onChange) options.onChange();
    }};
    Outputs outputs{notices, disk};
    ServiceNotifier service;
};

}  // namespace blobscope
