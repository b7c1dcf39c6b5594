#pragma once

#include <algorithm>
#include <cmath>

#include "output/detection_payload.hpp"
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

// What the tracker and the outline tracer take for granted.
inline bool hasSoundDetections(const FrameResult& result) {
    std::vector<std::uint32_t> areas(result.blobs.size());
    const Run* last = nullptr;
    for (const Run& run : result.runs) {
        if (run.blob >= areas.size()) return false;
        const Box& box = result.blobs[run.blob].box;
        const bool follows = !last || run.y > last->y || (run.y == last->y && run.x > last->x + last->length);
        if (!follows || run.x < box.left || std::int64_t{run.x} + run.length > box.left + box.width ||
            run.y < box.top || run.y >= box.top + box.height) {
            return false;
        }
        areas[run.blob] += run.length;
        last = &run;
    }
    const auto isSoundBlob = [&](const Blob& blob) {
        return blob.area > 0 && blob.box.left + blob.box.width <= result.size.width &&
               blob.box.top + blob.box.height <= result.size.height &&
               std::isfinite(blob.center.x + blob.center.y + blob.spread.xy + blob.meanLuma) &&
               blob.spread.xx > 0 && blob.spread.yy > 0;
    };
    return result.shadings.size() == result.blobs.size() && std::ranges::all_of(result.blobs, isSoundBlob) &&
           std::ranges::equal(areas, result.blobs, {}, {}, &Blob::area);
}

// Reads the bytes as the detections of a result that has its recorded points.
inline Verdict tryDetections(Bytes payload, FrameResult result) {
    try {
        DetectionDecoder().decode(payload, result);
    } catch (const StorageError&) {
        return Verdict::refused;
    }
    return hasSoundDetections(result) ? Verdict::sound : Verdict::unsound;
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
