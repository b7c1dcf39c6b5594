// Goal: know when the order of a folder's pictures means nothing, so that no background and no track is
// carried from one to the next.
// Method: in a sequence, neighbours are more alike than distant pictures. Likeness is measured after a wide
// blur, under which a subject that has moved a little nearly cancels itself. Noise and a change of exposure
// are taken out first, and pictures that hardly differ, or only tremble, count as a sequence.
#include "media/sequence_check.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "media/sampling.hpp"

namespace blobscope {
namespace {

constexpr int thumbnailSide = 128;
constexpr int thumbnailCells = thumbnailSide * thumbnailSide;

using Cells = std::vector<float>;

float medianOf(Cells values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

Cells shrink(const Frame& picture) {
    const Size size = picture.layout.size;
    Cells cells(thumbnailCells);
    for (int cell = 0; cell < thumbnailCells; ++cell) {
        const auto span = [](int index, int length) {
            const int start = index * length / thumbnailSide;
            return std::pair(start, std::max((index + 1) * length / thumbnailSide, start + 1));
        };
        const auto [left, right] = span(cell % thumbnailSide, size.width);
        const auto [top, bottom] = span(cell / thumbnailSide, size.height);
        double sum = 0;
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) sum += picture.lumaAt(x, y);
        }
        cells[cell] = static_cast<float>(sum / ((right - left) * (bottom - top)));
    }
    return cells;
}

// Faint changes count only where the rest of the picture is steady. `usual` is the median change.
float leastChange(float level, float usual) {
    constexpr float plainShare = 0.1F;  // of the brightness
    constexpr float faintShare = 0.04F;
    constexpr float faintLumas = 4;  // compression alone changes as much
    constexpr float steadyMargin = 8;
    return std::min(plainShare * level, std::max({faintShare * level, faintLumas, steadyMargin * usual}));
}

// The difference, where it is neither noise nor exposure, and else 0.
Cells changeBetween(const Cells& before, const Cells& after) {
    constexpr float noiseMargin = 8;  // median steps between neighbouring cells
    constexpr int noiseStride = 3;    // cells; nearer ones repeat one pixel of a small picture
    const auto meanOf = [](const Cells& cells) {
        return std::reduce(cells.begin(), cells.end()) / thumbnailCells;
    };
    const float level = meanOf(before);
    Cells change(thumbnailCells);
    const float offset = level / 16 + 1e-3F;  // keeps the ratio steady in the dark
    std::ranges::transform(before, after, change.begin(),
                           [&](float a, float b) { return (a + offset) / (b + offset); });
    const float gain = medianOf(change);
    std::ranges::transform(before, after, change.begin(), [&](float a, float b) { return b * gain - a; });

    Cells steps(thumbnailCells - noiseStride);
    for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = std::abs(change[i + noiseStride] - change[i]);
    Cells sizes(thumbnailCells);
    std::ranges::transform(change, sizes.begin(), [](float value) { return std::abs(value); });
    // Noise differs more from cell to cell than it does from 0. Otherwise the steps are those of another
    // scene.
    const float step = medianOf(steps);
    const float usual = medianOf(sizes);
    const float least = std::max(leastChange(level, usual), step >= usual ? noiseMargin * step : 0);
    for (float& value : change) value = std::abs(value) > least ? value : 0;
    return change;
}

// Sums over a quarter of the side, along rows; what it gives is transposed.
Cells blurRows(const Cells& cells, int width) {
    constexpr int reach = thumbnailSide / 4;
    const int height = static_cast<int>(cells.size()) / width;
    Cells blurred(static_cast<std::size_t>(width + reach) * height);
    for (int y = 0; y < height; ++y) {
        float sum = 0;
        for (int x = 0; x < width + reach; ++x) {
            if (x < width) sum += cells[y * width + x];
            if (x >= reach) sum -= cells[y * width + x - reach];
            blurred[x * height + y] = sum / reach;
        }
    }
    return blurred;
}

double magnitudeOf(const Cells& cells) {
    return std::accumulate(cells.begin(), cells.end(), 0.0,
                           [](double sum, float value) { return sum + std::abs(value); });
}

// The span of the lumas around a cell.
float contrastAt(const Cells& cells, int cell) {
    constexpr int reach = 2;
    float low = cells[cell];
    float high = low;
    for (int y = cell / thumbnailSide - reach; y <= cell / thumbnailSide + reach; ++y) {
        for (int x = cell % thumbnailSide - reach; x <= cell % thumbnailSide + reach; ++x) {
            const float luma = cells[std::clamp(y, 0, thumbnailSide - 1) * thumbnailSide +
                                     std::clamp(x, 0, thumbnailSide - 1)];
            low = std::min(low, luma);
            high = std::max(high, luma);
        }
    }
    return high - low;
}

// What trembles in place changes only along edges that both pictures have.
bool showsOtherThings(const Cells& change, const Cells& before, const Cells& after) {
    constexpr double leastShare = 0.25;
    double awayFromEdges = 0;
    for (int cell = 0; cell < thumbnailCells; ++cell) {
        const float size = std::abs(change[cell]);
        if (size > 0 && size > 2 * std::min(contrastAt(before, cell), contrastAt(after, cell)))
            awayFromEdges += size;
    }
    return awayFromEdges > leastShare * magnitudeOf(change);
}

struct Distances {
    int pairs = 0;
    double sum = 0;

    void add(const Cells& change) {
        ++pairs;
        sum += magnitudeOf(blurRows(blurRows(change, thumbnailSide), thumbnailSide));
    }
    double mean() const { return sum / pairs; }
};

}  // namespace

std::vector<std::int64_t> SequenceCheck::placesAmong(std::int64_t count) {
    constexpr int pairs = 8;
    std::set<std::int64_t> places;
    for (const std::int64_t place : spreadOver(count - 1, pairs)) places.insert({place, place + 1});
    return {places.begin(), places.end()};
}

void SequenceCheck::add(std::int64_t place, const Frame& picture) {
    thumbnails_[place] = {picture.layout.size, shrink(picture)};
}

bool SequenceCheck::isDoubtfulPair() const {
    if (thumbnails_.size() != 2) return false;
    const Cells& before = thumbnails_.begin()->second.cells;
    const Cells& after = thumbnails_.rbegin()->second.cells;
    return showsOtherThings(changeBetween(before, after), before, after);
}

bool SequenceCheck::picturesAreUnrelated() const {
    const auto changeOf = [](const auto& a, const auto& b) {
        return changeBetween(a.second.cells, b.second.cells);
    };
    Distances neighbours;
    int resized = 0;
    int changed = 0;
    for (const auto& first : thumbnails_) {
        const auto next = thumbnails_.find(first.first + 1);
        if (next == thumbnails_.end()) continue;
        const Cells change = changeOf(first, *next);
        neighbours.add(change);
        resized += static_cast<int>(first.second.pictureSize != next->second.pictureSize);
        changed += static_cast<int>(showsOtherThings(change, first.second.cells, next->second.cells));
    }
    if (2 * resized > neighbours.pairs) return true;
    if (4 * changed <= 3 * neighbours.pairs) return false;

    Distances distant;
    for (const auto& first : thumbnails_) {
        for (auto other = thumbnails_.upper_bound(first.first + 1); other != thumbnails_.end(); ++other)
            distant.add(changeOf(first, *other));
    }
    constexpr double asFar = 0.8;
    return distant.pairs > 0 && neighbours.mean() > asFar * distant.mean();
}

}  // namespace blobscope
