#include "settings/option_fields.hpp"

namespace blobscope {
namespace {

bool isTracking(const Settings& settings) {
    return settings.track.enabled;
}

// With a known number of subjects no track ever ends.
bool tracksCanEnd(const Settings& settings) {
    return settings.track.enabled && settings.track.subjects == 0;
}

template <typename T>
Field trackNumber(T TrackSettings::*member, Range range) {
    return numberField(&Settings::track, member, range);
}

}  // namespace

std::vector<Option> trackOptions() {
    return {
        {.key = "tracking",
         .section = Section::track,
         .label = "Tracking",
         .help = "Keeps each subject's id from frame to frame. Off, ids count from 1 within each frame.",
         .field = toggleField(&Settings::track, &TrackSettings::enabled),
         .prominent = true},
        {.key = "subjects",
         .section = Section::track,
         .label = "Subjects",
         .help =
             "How many subjects there are, if none come or go: that many ids go to the likeliest ones, and "
             "none ends. 0 if the number is not known.",
         .field = trackNumber(&TrackSettings::subjects, {.min = 0, .max = 1000, .sliderMax = 30}),
         .prominent = true,
         .applies = isTracking},
        {.key = "speed",
         .section = Section::track,
         .label = "Speed",
         .unit = "%/s",
         .help =
             "How much of the picture's diagonal a fast subject covers in a second. Auto measures it. Raise "
             "it if darting subjects get new ids; lower it if ids jump between neighbours.",
         .field = trackNumber(&TrackSettings::speed, {.min = 0.1, .max = 2000, .logarithmic = true}),
         .applies = isTracking},
        {.key = "reach",
         .section = Section::track,
         .label = "Reach",
         .unit = "%",
         .help = "The farthest that a subject is sought from where it is expected, as a share of the "
                 "picture's diagonal. Auto goes by how far subjects step and how closely they stand.",
         .field = trackNumber(&TrackSettings::reach, {.min = 0.1, .max = 100, .logarithmic = true}),
         .applies = isTracking},
        {.key = "confirm-time",
         .section = Section::track,
         .label = "Confirm after",
         .unit = "s",
         .help = "How long a new blob must last before it is reported. Large blobs wait less and specks "
                 "longer; 0 reports everything at once. Auto goes by how long specks last.",
         .field = trackNumber(&TrackSettings::confirmTime, {.min = 0, .max = 3600, .sliderMax = 1}),
         .applies = isTracking},
        {.key = "hidden-time",
         .section = Section::track,
         .label = "Hold hidden for",
         .unit = "s",
         .help = "How long a hidden subject is reported as predicted and can take its id back. Auto goes by "
                 "how fast subjects pass and how long they have stayed away.",
         .field = trackNumber(&TrackSettings::hiddenTime, {.min = 0, .max = 3600, .sliderMax = 5}),
         .prominent = true,
         .applies = tracksCanEnd},
        {.key = "covered-time",
         .section = Section::track,
         .label = "Hold covered for",
         .unit = "s",
         .help = "How long a subject lives on inside a blob that shows no sign of it. Subjects that merely "
                 "touch are kept without limit. Auto goes by how fast subjects pass.",
         .field = trackNumber(&TrackSettings::coveredTime, {.min = 0, .max = 3600, .sliderMax = 20}),
         .applies = tracksCanEnd},
        {.key = "join-fragments",
         .section = Section::track,
         .label = "Join fragments",
         .help = "Pieces that together have a subject's shape, grow together or move as one share one id.",
         .field = toggleField(&Settings::track, &TrackSettings::joinFragments),
         .applies = isTracking},
        {.key = "look-ahead",
         .section = Section::track,
         .label = "Look ahead",
         .help =
             "A file that is not played at its own pace is tracked with what follows each frame: subjects "
             "are reported from their first sighting, gaps are joined and crossings settled.",
         .field = toggleField(&Settings::track, &TrackSettings::lookAhead),
         .applies = isTracking},
        {.key = "smoothing",
         .section = Section::track,
         .label = "Smoothing",
         .unit = "s",
         .help = "Steadies positions with the 1-euro filter. This is the lag at rest, and it shrinks as a "
                 "subject speeds up. 0 is off.",
         .field = trackNumber(&TrackSettings::smoothing, {.min = 0, .max = 10, .sliderMax = 1}),
         .prominent = true,
         .applies = isTracking},
    };
}

}  // namespace blobscope
