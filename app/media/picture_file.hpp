#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "core/frame.hpp"

namespace blobscope {

// Both replace the file atomically. The pixels are packed RGBA, top row first.
void writePng(const std::filesystem::path& path, Size size, std::span<const std::uint8_t> rgba);
// In its own depth. Read back, it has the same luma, and the same Cb and Cr wherever RGB can show them.
void writePng(const std::filesystem::path& path, const Frame& frame);

}  // namespace blobscope
