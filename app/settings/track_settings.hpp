#pragma once

namespace blobscope {

// Lengths are percent of the picture's diagonal and times are seconds, so they fit any size and rate.
struct TrackSettings {
    bool enabled = true;        // off: ids count from 1 within each frame
    int subjects = 0;           // how many there are; 0 if not known
    double speed = 30;          // of a fast subject, per second; higher follows darts but confuses neighbours
    double reach = 15;          // the farthest that a subject is sought from where it is expected
    double confirmTime = 0.15;  // before a blob of the usual size is reported; longer hides more specks
    double hiddenTime = 0.7;    // for which a hidden subject is expected back
    double coveredTime = 5;     // for which a subject may be wholly covered by others
    bool joinFragments = true;  // pieces that together have a subject's shape stay that subject
    bool lookAhead = true;      // a file that is not played at its own pace decides with what follows
    double smoothing = 0;       // lag of positions at rest; it shrinks with speed. 0 is off

    bool operator==(const TrackSettings&) const = default;
};

}  // namespace blobscope
