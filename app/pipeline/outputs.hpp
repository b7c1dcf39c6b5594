#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "output/queued_sink.hpp"
#include "pipeline/disk_thread.hpp"
#include "pipeline/notices.hpp"
#include "pipeline/session_status.hpp"

namespace blobscope {

// A run's sinks. One that fails is reported, closed and left out, and the others go on. Files are closed
// on the disk thread, which must be finished before this is destroyed. The analysis thread makes every
// call but describe().
class Outputs {
public:
    enum class Role { network, recording, file };

    Outputs(Notices& notices, DiskThread& disk) : notices_(notices), disk_(disk) {}

    void add(Role role, std::unique_ptr<Sink> sink) { insert({role, std::move(sink)}); }
    // The planned files. They replace their old files together, once each has written its first frame.
    // `recording` and `beforeReplacing` may be null.
    void startTogether(const SinkOpener& recording, const std::vector<SinkOpener>& files, const RunInfo& run,
                       std::function<void()> beforeReplacing);
    bool has(Role role) const;
    void close(Role role);
    // All but the network.
    void closeFiles();

    Needs needs(const Settings& settings) const;
    void push(const Frame& picture, const ResultPtr& result, Pace pace);
    // Notices the sinks that have failed, as push() would.
    void check();
    void sourceGone();

    bool anyFailed() const { return anyFailed_; }
    bool plannedFailed() const { return plannedFailed_; }
    bool fileFailed() const { return fileFailed_; }
    // One of the planned files did not work, so none of them is written.
    bool failedToStart() const { return gate_ && gate_->isShut(); }

    void describe(SessionStatus& status) const;

private:
    struct Entry {
        Role role;
        std::shared_ptr<Sink> sink;
        bool planned = false;
    };

    void insert(Entry entry);
    void closeIf(const std::function<bool(const Entry&)>& matches);
    void callEach(const std::function<void(Sink&)>& call);
    bool attempt(const Entry& entry, const std::function<void(Sink&)>& call);
    void closeAt(std::size_t index);
    void finish(const Entry& entry);

    Notices& notices_;
    DiskThread& disk_;
    std::atomic<bool> pushed_ = false;
    std::atomic<bool> fileFailed_ = false;
    std::atomic<bool> plannedFailed_ = false;
    std::atomic<bool> anyFailed_ = false;

    mutable std::mutex mutex_;  // held to change these, and by other threads to read them
    std::shared_ptr<StartGate> gate_;
    std::vector<Entry> entries_;
    std::vector<Entry> closing_;
    SinkStatus closedNetwork_;
};

}  // namespace blobscope
