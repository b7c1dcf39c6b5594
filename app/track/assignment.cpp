#include "track/assignment.hpp"

#include <algorithm>
#include <functional>

namespace blobscope {

void Assignment::start(std::size_t columns) {
    offers_.clear();
    firstOffer_.assign(1, 0);
    columnOfRow_.clear();
    columns_.assign(columns, {});
}

// `loss` is that of the path up to `row`, with the row left without a column.
void Assignment::extendPaths(std::uint32_t row, double loss, PathEnd& best) {
    if (loss < best.loss) best = {loss, row, noIndex};
    for (std::uint32_t i = firstOffer_[row]; i < firstOffer_[row + 1]; ++i) {
        const Offer& offer = offers_[i];
        Column& column = columns_[offer.column];
        const double total = loss - offer.gain + column.price;
        if (total >= best.loss || total >= column.loss || column.settled) continue;
        if (column.row == noIndex) {
            best = {total, row, offer.column};
            continue;
        }
        if (column.reachedFrom == noIndex) reached_.push_back(offer.column);
        column.loss = total;
        column.reachedFrom = row;
        frontier_.emplace_back(total, offer.column);
        std::ranges::push_heap(frontier_, std::greater());
    }
}

void Assignment::addRow() {
    const auto added = static_cast<std::uint32_t>(columnOfRow_.size());
    firstOffer_.push_back(offers_.size());
    columnOfRow_.push_back(noIndex);

    PathEnd best{0, added, noIndex};
    extendPaths(added, 0, best);
    while (!frontier_.empty() && frontier_.front().first < best.loss) {
        const std::uint32_t index = frontier_.front().second;
        std::ranges::pop_heap(frontier_, std::greater());
        frontier_.pop_back();
        Column& column = columns_[index];
        if (std::exchange(column.settled, true)) continue;
        const auto held = std::ranges::find(offers_.begin() + firstOffer_[column.row], offers_.end(), index,
                                            &Offer::column);
        extendPaths(column.row, column.loss + held->gain - column.price, best);
    }

    for (std::uint32_t row = best.row, taken = best.column;;) {
        if (taken != noIndex) columns_[taken].row = row;
        taken = std::exchange(columnOfRow_[row], taken);
        if (row == added) break;
        row = columns_[taken].reachedFrom;
    }
    for (const std::uint32_t index : reached_) {
        Column& column = columns_[index];
        column = {.price = column.price + (column.settled ? best.loss - column.loss : 0), .row = column.row};
    }
    reached_.clear();
    frontier_.clear();
}

}  // namespace blobscope
