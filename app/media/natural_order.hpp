#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

// What the numbers in file names say.
namespace blobscope {

// As people count: by the value of each number, decimals and sign included, and in any letter case.
void sortNaturally(std::vector<std::filesystem::path>& files);

// For each of the sorted files, how many are missing just before it. All 0 unless the names count in even
// steps.
std::vector<std::int64_t> missingBefore(const std::vector<std::filesystem::path>& files);

}  // namespace blobscope
