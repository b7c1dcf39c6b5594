#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blobscope {

// ASCII letters only, whatever the locale.
std::string toLower(std::string_view text);

std::string_view trim(std::string_view text);

// The trimmed, non-empty pieces between any of the separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// A finite number with a decimal point, if that is all of the text.
std::optional<double> parseNumber(std::string_view text);

}  // namespace blobscope
