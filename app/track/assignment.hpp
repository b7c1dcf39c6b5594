#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace blobscope {

constexpr std::uint32_t noIndex = std::numeric_limits<std::uint32_t>::max();

// Pairs rows with columns, each at most once, for the largest total gain. Shortest augmenting paths over
// the offered pairs only, so the cost follows the size of each tangle, not of the whole. One thread at a
// time.
class Assignment {
public:
    void start(std::size_t columns);

    // Offers a column to the next row. Gains of 0 or less are never taken.
    void offer(std::uint32_t column, double gain) {
        if (gain > 0) offers_.push_back({column, gain});
    }

    // Adds that row. The pairing is then the best for all rows so far.
    void addRow();

    // Each row's column, or noIndex.
    std::span<const std::uint32_t> columns() const { return columnOfRow_; }

private:
    struct Offer {
        std::uint32_t column;
        double gain;
    };
    struct Column {
        double price = 0;
        double loss = std::numeric_limits<double>::infinity();  // of the best path here, during a search
        std::uint32_t row = noIndex;
        std::uint32_t reachedFrom = noIndex;
        bool settled = false;
    };
    // Where a path stops: a row takes a free column, or goes without.
    struct PathEnd {
        double loss;
        std::uint32_t row;
        std::uint32_t column;
    };

    void extendPaths(std::uint32_t row, double loss, PathEnd& best);

    std::vector<Offer> offers_;
    std::vector<std::uint32_t> firstOffer_;
    std::vector<std::uint32_t> columnOfRow_;
    std::vector<Column> columns_;
    std::vector<std::uint32_t> reached_;
    std::vector<std::pair<double, std::uint32_t>> frontier_;
};

}  // namespace blobscope
