#pragma once

#include <cstdint>
#include <string>

#include "core/units.hpp"

// Quantities as the window writes them.
namespace blobscope::ui {

// 1,036,800
std::string countText(std::int64_t count);
// 12.3 MB
std::string bytesText(std::uint64_t bytes);
// 2:05, or 1:02:05
std::string clockText(Time time);
// 2:05.40
std::string preciseClockText(Time time);

}  // namespace blobscope::ui
