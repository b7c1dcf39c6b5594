#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> outlineOptions() {
    constexpr auto group = &Settings::outline;
    return {
        {.key = "simplify",
         .section = Section::detect,
         .label = "Simplify outlines",
         .unit = "px",
         .help = "How far an outline may stray from the blob's border. 0 follows every pixel exactly.",
         .field = numberField(group, &OutlineSettings::simplify, {0, 1000, 20})},
        {.key = "tip-length",
         .section = Section::detect,
         .label = "Tip length",
         .unit = "px",
         .help = "How far a finger or a head must stick out to have a tip. Auto follows each blob's size.",
         .field = numberField(group, &OutlineSettings::tipLength, {4, 10000, 300, true})},
        {.key = "tip-angle",
         .section = Section::detect,
         .label = "Tip angle",
         .unit = "degrees",
         .help = "The bluntest point that counts as a tip. 0 finds none.",
         .field = numberField(group, &OutlineSettings::tipAngle, {0, 150})},
    };
}

}  // namespace blobscope
