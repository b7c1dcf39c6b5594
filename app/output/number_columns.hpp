#pragma once

#include <cstdint>

#include "output/number_stream.hpp"

// One number of each item in a list, stored as its difference from the one before. Differences and sums wrap
// around, so that no value overflows.
namespace blobscope {

template <typename Items, typename Get>
void addColumn(NumberPacker& numbers, const Items& items, const Get& get) {
    numbers.addMany(items.size(), [&](const auto& put) {
        std::uint64_t previous = 0;
        for (const auto& item : items) {
            const auto value = static_cast<std::uint64_t>(get(item));
            put(static_cast<std::int64_t>(value - previous));
            previous = value;
        }
    });
}

// Throws a StorageError for a value that is not below `limit`.
template <typename Items, typename Set>
void readColumn(NumberUnpacker& numbers, Items& items, std::uint64_t limit, const Set& set) {
    std::uint64_t value = 0;
    for (auto& item : items) {
        value += static_cast<std::uint64_t>(numbers.next());
        if (value >= limit) throw StorageError("a number is out of range");
        set(item, static_cast<std::int64_t>(value));
    }
}

}  // namespace blobscope
