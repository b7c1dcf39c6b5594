#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace blobscope {

// Throws an Error if the file cannot be read or holds more than `limit` bytes.
std::string readFile(const std::filesystem::path& path, std::size_t limit);

// After a crash or a power cut, the file holds all of the old bytes or all of the new.
void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

// The program's own folders under the user's home. They may not exist yet.
std::filesystem::path cacheFolder();
std::filesystem::path stateFolder();

// The ending with its dot, in lower case.
std::string endingOf(const std::filesystem::path& path);

}  // namespace blobscope
