#include "pipeline/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace blobscope {

void Outputs::insert(Entry entry) {
    const std::lock_guard lock(mutex_);
    // By role, so that packets leave before a slow disk can hold them up.
    const auto place = std::ranges::upper_bound(entries_, entry.role, {}, &Entry::role);
    entries_.insert(place, std::move(entry));
}

void Outputs::startTogether(const SinkOpener& recording, const std::vector<SinkOpener>& files,
                            const RunInfo& run, std::function<void()> beforeReplacing) {
    if (!recording && files.empty()) return;
    const auto gate = std::make_shared<StartGate>(std::move(beforeReplacing));
    if (recording) insert({Role::recording, recording(run, gate), true});
    for (const SinkOpener& open : files) insert({Role::file, open(run, gate), true});
    const std::lock_guard lock(mutex_);
    gate_ = gate;
}

bool Outputs::has(Role role) const {
    return std::ranges::find(entries_, role, &Entry::role) != entries_.end();
}

void Outputs::close(Role role) {
    closeIf([&](const Entry& entry) { return entry.role == role; });
}

void Outputs::closeIf(const std::function<bool(const Entry&)>& matches) {
    for (std::size_t index = entries_.size(); index-- > 0;) {
        if (matches(entries_[index])) closeAt(index);
    }
}

void Outputs::closeFiles() {
    closeIf([](const Entry& entry) { return entry.role != Role::network; });
}

Needs Outputs::needs(const Settings& settings) const {
    Needs all;
    for (const Entry& entry : entries_) all |= entry.sink->needs(settings);
    return all;
}

void Outputs::push(const Frame& picture, const ResultPtr& result, Pace pace) {
    const auto pushOne = [&](Sink& sink) { sink.push(picture, result, pace); };
    callEach(std::cref(pushOne));
    pushed_ = true;
    if (failedToStart()) closeIf(&Entry::planned);
}

void Outputs::check() {
    callEach(&Sink::check);
}

void Outputs::sourceGone() {
    callEach(&Sink::sourceGone);
}

void Outputs::describe(SessionStatus& status) const {
    const std::lock_guard lock(mutex_);
    status.network = closedNetwork_;
    status.outputsBegan = pushed_ && !failedToStart();
    // A recording counts until its file is finished, so that whoever waits for that can then read it.
    for (const Entry& entry : closing_) {
        if (entry.role == Role::recording) status.recording = entry.sink->status();
    }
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
        anyFailed_ = true;
        if (entry.planned) plannedFailed_ = true;
        if (entry.role == Role::file) fileFailed_ = true;
        notices_.post(Notice::Level::error, error.what());
        return false;
    }
}

void Outputs::closeAt(std::size_t index) {
    const Entry entry = entries_[index];
    {
        const std::lock_guard lock(mutex_);
        entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index));
        closing_.push_back(entry);
    }
    if (entry.role == Role::network) return finish(entry);
    disk_.run([this, entry] { finish(entry); });
}

void Outputs::finish(const Entry& entry) {
    attempt(entry, &Sink::close);
    const SinkStatus status = entry.sink->status();
    if (entry.role != Role::network && status.leftOut > 0) {
        notices_.post(Notice::Level::warning,
                      fmt::format("{} lacks {} frames, because writing did not keep up with the live source",
                                  status.name, status.leftOut));
    }
    const std::lock_guard lock(mutex_);
    if (entry.role == Role::network) closedNetwork_ = status;
    std::erase_if(closing_, [&](const Entry& closing) { return closing.sink == entry.sink; });
}

}  // namespace blobscope
