#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/frame.hpp"

namespace blobscope {

// Tells a folder of unrelated photographs from the frames of a sequence.
class SequenceCheck {
public:
    // Which of so many pictures it wants to see, in rising order.
    static std::vector<std::int64_t> placesAmong(std::int64_t count);

    void add(std::int64_t place, const Frame& picture);

    // In doubt they are a sequence.
    bool picturesAreUnrelated() const;

    // Two pictures that show other things. Without a third, fast motion looks the same.
    bool isDoubtfulPair() const;

private:
    struct Thumbnail {
        Size pictureSize;
        std::vector<float> cells;
    };

    std::map<std::int64_t, Thumbnail> thumbnails_;
};

}  // namespace blobscope
