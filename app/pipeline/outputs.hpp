#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "output/sink.hpp"
#include "pipeline/notices.hpp"
#include "pipeline/session_status.hpp"

namespace blobscope {

// A run's sinks. One that fails is reported, closed and left out, and the others go on.
// The analysis thread makes every call but describe().
class Outputs {
public:
    enum class Role { network, recording, file };

    explicit Outputs(Notices& notices) : notices_(notices) {}

    void add(Role role, std::unique_ptr<Sink> sink);
    bool has(Role role) const;
    void close(Role role);
    void closeAll();

    Needs needs(const Settings& settings) const;
    void push(const Frame& picture, const ResultPtr& result, bool live);
    void sourceGone();

    bool anyFailed() const { return fileFailed_ || otherFailed_; }
    bool fileFailed() const { return fileFailed_; }

    void describe(SessionStatus& status) const;

private:
    struct Entry {
        Role role;
        std::shared_ptr<Sink> sink;
    };

    void callEach(const std::function<void(Sink&)>& call);
    bool attempt(const Entry& entry, const std::function<void(Sink&)>& call);
    void closeAt(std::size_t index);

    Notices& notices_;
    mutable std::mutex mutex_;  // held to change entries_, and by other threads to read it
    std::vector<Entry> entries_;
    SinkStatus closedNetwork_;
    bool fileFailed_ = false;
    bool otherFailed_ = false;
};

}  // namespace blobscope
