#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "output/output_claim.hpp"

// The names of recordings, and which files on the disk belong together. A name alone never decides that:
// the file must say so too.
namespace blobscope {

// NAME_000002.blobs for the second part of NAME.blobs.
std::filesystem::path partPath(const std::filesystem::path& firstPart, std::int64_t number);

// NAME.blobs, if the file is a second or further part of it.
std::optional<std::filesystem::path> firstPartOf(const std::filesystem::path& path);

// The second and further parts that an earlier run has left under this name.
std::vector<std::filesystem::path> laterPartsOf(const std::filesystem::path& firstPart);

// As an OutputClaim does for one file, for the later parts that a new recording would replace.
void checkLaterParts(const std::filesystem::path& firstPart, bool overwrite, const InputFiles& inputs);

// A name from the date and time that no recording in the folder has.
std::shared_ptr<OutputClaim> claimDatedRecording(const std::filesystem::path& folder);

// All parts of the folder's dated recordings that were made under a quota, oldest first.
std::vector<std::filesystem::path> datedPartsUnderQuota(const std::filesystem::path& folder);

bool wasMadeUnderQuota(const std::filesystem::path& path);

}  // namespace blobscope
