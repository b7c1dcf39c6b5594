#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>
#include <set>

#include "track/assignment.hpp"
#include "track/blob_grid.hpp"

namespace blobscope {
namespace {

using Gains = std::vector<std::vector<int>>;

int bestByBruteForce(const Gains& gains, std::size_t row = 0, unsigned taken = 0) {
    if (row == gains.size()) return 0;
    int best = bestByBruteForce(gains, row + 1, taken);
    for (unsigned column = 0; column < gains[row].size(); ++column)
        if ((taken >> column & 1) == 0)
            best =
                std::max(best, gains[row][column] + bestByBruteForce(gains, row + 1, taken | 1U << column));
    return best;
}

RC_GTEST_PROP(Assignment, GainsAsMuchAsBruteForce, (unsigned seed)) {
    std::mt19937 random(seed);
    Assignment assignment;
    for (int round = 0; round < 20; ++round) {
        const int range = round % 2 == 0 ? 4 : 1000;  // the small one makes ties
        Gains gains(random() % 7, std::vector<int>(random() % 7));
        assignment.start(7);
        for (auto& row : gains) {
            for (unsigned column = 0; column < row.size(); ++column) {
                row[column] = std::uniform_int_distribution(-range / 2, range)(random);
                assignment.offer(column, row[column]);
            }
            assignment.addRow();
        }
        int total = 0;
        std::set<std::uint32_t> taken;
        for (std::size_t row = 0; row < gains.size(); ++row) {
            const std::uint32_t column = assignment.columns()[row];
            if (column == noIndex) continue;
            RC_ASSERT(taken.insert(column).second);
            total += gains[row][column];
        }
        RC_ASSERT(total == bestByBruteForce(gains));
    }
}

RC_GTEST_PROP(BlobGrid, FindsTheNearestAsAFullSearchDoes, (unsigned seed)) {
    std::mt19937 random(seed);
    const auto upTo = [&](unsigned limit) { return static_cast<double>(random() % limit); };
    const unsigned extent = seed % 2 == 0 ? 480 : 40;  // spread out, or huddled in a corner
    std::vector<Blob> blobs(random() % 300);
    for (Blob& blob : blobs) blob.center = {upTo(extent), upTo(extent)};
    BlobGrid grid;
    grid.build(blobs, {640, 480});

    const Vec2 place{upTo(2 * extent) - 30, upTo(extent) - 30};
    const double radius = upTo(200);
    const auto distanceOf = [&](const Blob& blob) { return dot(blob.center - place, blob.center - place); };
    std::multiset<double> expected;
    for (const Blob& blob : blobs)
        if (distanceOf(blob) <= radius * radius) expected.insert(distanceOf(blob));
    while (expected.size() > BlobGrid::mostNeighbours) expected.erase(std::prev(expected.end()));
    std::multiset<double> found;
    for (const auto& neighbour : grid.near(place, radius)) found.insert(distanceOf(blobs[neighbour.blob]));
    RC_ASSERT(found == expected);
}

}  // namespace
}  // namespace blobscope
