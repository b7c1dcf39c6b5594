#pragma once

#include <optional>

#include "core/units.hpp"

// What the arrival of packets tells of a network source. One thread at a time for each object.
namespace blobscope {

// Tells a download from a live stream, where the server names neither a length nor a duration.
class DownloadCheck {
public:
    enum class Verdict { undecided, download, live };

    struct Arrival {
        Clock::time_point at;
        Clock::duration wait{};  // how long the reader waited for it
        Time stamp{};
        std::size_t bytes = 0;
    };

    // `namesFile`: whether the address ends like that of a file.
    explicit DownloadCheck(bool namesFile) : namesFile_(namesFile) {}

    // For each packet, as long as it is undecided. What ends before a verdict is a download.
    Verdict add(const Arrival& arrival);

private:
    bool namesFile_;
    bool runsAhead_ = false;  // of real time, but no more than a camera with a wrong rate
    std::size_t bytes_ = 0;
    std::optional<Time> firstStamp_;
    std::optional<Arrival> firstAwaited_;
};

// How long a live stream may send nothing before it counts as lost. Its stated rate may be made up, so this
// follows the waits that it has shown.
class StreamPatience {
public:
    void noteWait(Clock::duration wait);
    Clock::duration limit(double statedRate) const;

private:
    int packets_ = 0;
    int awaitedPackets_ = 0;
    double longestWait_ = 0;  // seconds; it fades
};

}  // namespace blobscope
