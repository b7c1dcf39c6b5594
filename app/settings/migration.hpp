#pragma once

#include <set>
#include <string_view>

#include "settings/settings.hpp"

namespace blobscope {

// Earlier releases saved every value, their defaults too. If `keys`, those that a file gave, show it to be
// such a file, the values that its owner never chose become today's.
void migrateSavedSettings(const std::set<std::string_view>& keys, Settings& settings);

}  // namespace blobscope
