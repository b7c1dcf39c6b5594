#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace blobscope {

// The median wall time of a call in microseconds, over at least 5 calls and 40 ms, after two to warm up.
template <typename Call>
double medianMicroseconds(const Call& call) {
    using Stopwatch = std::chrono::steady_clock;
    call();
    call();
    std::vector<double> times;
    const auto end = Stopwatch::now() + std::chrono::milliseconds(40);
    for (auto start = Stopwatch::now(); times.size() < 5 || start < end; start = Stopwatch::now()) {
        call();
        times.push_back(std::chrono::duration<double, std::micro>(Stopwatch::now() - start).count());
    }
    const auto middle = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, middle);
    return *middle;
}

}  // namespace blobscope
