#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "core/frame.hpp"

namespace blobscope {

// Both replace the file atomically. The pixels are packed RGBA, top row first.
void writePng(const std::filesystem::path& path, Size size, std::span<const std::uint8_t> rgba);
// The luma plane, in its own depth.
void writePng(const std::filesystem::path& path, const Frame& frame);

}  // namespace blobscope
