#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "core/units.hpp"

// Numbers as text, the same in every locale. Each call writes at `out` and returns where it ended.
namespace blobscope {

constexpr std::size_t longestNumber = 24;

inline char* putText(char* out, std::string_view text) {
    return out + text.copy(out, text.size());
}

inline char* putInteger(char* out, std::int64_t number) {
    return std::to_chars(out, out + longestNumber, number).ptr;
}

// Through integers, which is several times faster than general formatting and never gives "-0.00".
// What is not finite comes out as `missing`.
template <int Decimals>
char* putDecimal(char* out, double number, std::string_view missing = "") {
    std::int64_t unit = 1;
    for (int place = 0; place < Decimals; ++place) unit *= 10;
    const double scaled = std::abs(number) * static_cast<double>(unit) + 0.5;
    if (!(scaled < 1e18)) {
        return std::isfinite(number) ? std::to_chars(out, out + longestNumber, number).ptr
                                     : putText(out, missing);
    }
    const auto units = static_cast<std::int64_t>(scaled);
    if (number < 0 && units != 0) *out++ = '-';
    char* const point = putInteger(out, units / unit);
    // Adding the unit keeps the zeros after the point, which takes the place of the leading 1.
    char* const end = putInteger(point, units % unit + unit);
    *point = '.';
    return end;
}

inline char* putSeconds(char* out, Time time) {
    return putDecimal<6>(out, toSeconds(time));
}

// Screen fractions and real units. Nine decimals resolve a microscope's pixels in metres.
inline char* putCalibrated(char* out, double number, std::string_view missing = "") {
    return putDecimal<9>(out, number, missing);
}

}  // namespace blobscope
