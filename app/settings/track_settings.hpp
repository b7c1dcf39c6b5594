#pragma once

#include <optional>

namespace blobscope {

// Lengths are percent of the picture's diagonal and times are seconds. An empty optional means `auto`:
// the value is learned from the source.
struct TrackSettings {
    bool enabled = true;  // off: ids count from 1 within each frame
    int subjects = 0;     // how many there are; 0 if not known
    std::optional<double>
        speed;  // of a fast subject, per second; higher follows darts but confuses neighbours
    std::optional<double> reach;  // the farthest that a subject is sought from where it is expected
    std::optional<double>
        confirmTime;  // before a blob of the usual size is reported; longer hides more specks
    std::optional<double> hiddenTime;   // for which a hidden subject is expected back
    std::optional<double> coveredTime;  // for which a subject may be wholly covered by others
    bool joinFragments = true;          // pieces that together have a subject's shape stay that subject
    bool lookAhead = true;              // a file that is not played at its own pace decides with what follows
    double smoothing = 0;               // lag of positions at rest; it shrinks with speed. 0 is off

    bool operator==(const TrackSettings&) const = default;
};

}  // namespace blobscope
