#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> recordOptions() {
    constexpr auto record = &Settings::record;
    return {
        {.key = "record-folder",
         .section = Section::output,
         .label = "Recording folder",
         .unit = "FOLDER",
         .help = "Where the Record button puts its dated files. Empty is the current folder.",
         .field = plainField(Kind::text, record, &RecordSettings::folder),
         .namesFile = true},
        {.key = "split-minutes",
         .section = Section::output,
         .label = "New file after",
         .unit = "min",
         .help = "A recording goes on in a new file after this much source time. 0 is never.",
         .field = numberField(record, &RecordSettings::splitMinutes, {0, 1e6, 1440, true})},
        {.key = "split-size",
         .section = Section::output,
         .label = "New file at",
         .unit = "MB",
         .help = "A recording goes on in a new file at this size. 0 is never.",
         .field = numberField(record, &RecordSettings::splitMegabytes, {0, 1e9, 1e4, true})},
        {.key = "record-quota",
         .section = Section::output,
         .label = "Recording quota",
         .unit = "MB",
         .help =
             "Splits a recording, and deletes its own oldest files to stay within this size. 0 keeps all.",
         .field = numberField(record, &RecordSettings::quotaMegabytes, {0, 1e9, 1e6, true})},
    };
}

}  // namespace blobscope
