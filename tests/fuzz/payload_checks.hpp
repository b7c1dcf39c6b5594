#pragma once

#include <algorithm>
#include <cmath>

#include "output/payload.hpp"

namespace blobscope {

enum class Verdict { refused, sound, unsound };

// What the writers and the window take for granted.
inline bool isSound(const FrameResult& result) {
    std::size_t end = 0;
    for (const Run& run : result.points) {
        const std::size_t start = Size{result.size.width, run.y}.area() + run.x;
        if (start < end || run.length == 0 || run.y >= result.size.height ||
            run.blob >= result.blobIds.size() || std::int64_t{run.x} + run.length > result.size.width) {
            return false;
        }
        end = start + run.length;
    }
    return std::ranges::all_of(result.outlines, [](const Outline& outline) {
        return std::ranges::all_of(outline.outer,
                                   [](Vec2 corner) { return std::isfinite(corner.x + corner.y); });
    });
}

// Reads the bytes as points, and as outlines.
inline Verdict tryPayload(Bytes payload, Size size) {
    PayloadDecoder decoder;
    Verdict verdict = Verdict::refused;
    for (const auto decode : {&PayloadDecoder::points, &PayloadDecoder::outlines}) {
        FrameResult result{.size = size};
        try {
            (decoder.*decode)(payload, result);
        } catch (const StorageError&) {
            continue;
        }
        verdict = std::max(verdict, isSound(result) ? Verdict::sound : Verdict::unsound);
    }
    return verdict;
}

}  // namespace blobscope
