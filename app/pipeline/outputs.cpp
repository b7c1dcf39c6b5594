#include "pipeline/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace blobscope {

void Outputs::add(Role role, std::unique_ptr<Sink> sink) {
    const std::lock_guard lock(mutex_);
    // By role, so that packets leave before a slow disk can hold them up.
    entries_.insert(std::ranges::upper_bound(entries_, role, {}, &Entry::role), {role, std::move(sink)});
}

bool Outputs::has(Role role) const {
    return std::ranges::find(entries_, role, &Entry::role) != entries_.end();
}

void Outputs::close(Role role) {
    for (std::size_t index = entries_.size(); index-- > 0;) {
        if (entries_[index].role == role) closeAt(index);
    }
}

void Outputs::closeAll() {
    while (!entries_.empty()) closeAt(0);
}

Needs Outputs::needs(const Settings& settings) const {
    Needs all;
    for (const Entry& entry : entries_) all |= entry.sink->needs(settings);
    return all;
}

void Outputs::push(const Frame& picture, const ResultPtr& result, bool live) {
    const auto pushOne = [&](Sink& sink) { sink.push(picture, result, live); };
    callEach(std::cref(pushOne));
}

void Outputs::sourceGone() {
    callEach(&Sink::sourceGone);
}

void Outputs::describe(SessionStatus& status) const {
    const std::lock_guard lock(mutex_);
    status.network = closedNetwork_;
    for (const Entry& entry : entries_) {
        if (entry.role == Role::recording) status.recording = entry.sink->status();
        if (entry.role == Role::network) status.network = entry.sink->status();
    }
}

void Outputs::callEach(const std::function<void(Sink&)>& call) {
    for (std::size_t index = 0; index < entries_.size();) {
        if (attempt(entries_[index], call)) {
            ++index;
        } else {
            closeAt(index);
        }
    }
}

bool Outputs::attempt(const Entry& entry, const std::function<void(Sink&)>& call) {
    try {
        call(*entry.sink);
        return true;
    } catch (const std::exception& error) {
        (entry.role == Role::file ? fileFailed_ : otherFailed_) = true;
        notices_.post(Notice::Level::error, error.what());
        return false;
    }
}

void Outputs::closeAt(std::size_t index) {
    const Entry entry = entries_[index];
    attempt(entry, &Sink::close);
    const SinkStatus status = entry.sink->status();
    if (entry.role != Role::network && status.leftOut > 0) {
        notices_.post(Notice::Level::warning,
                      fmt::format("{} lacks {} frames, because writing did not keep up with the live source",
                                  status.name, status.leftOut));
    }
    const std::lock_guard lock(mutex_);
    if (entry.role == Role::network) closedNetwork_ = status;
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace blobscope
