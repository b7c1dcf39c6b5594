#pragma once

#include <filesystem>

#include "media/demuxer.hpp"
#include "media/source.hpp"

// The kinds of source between which openSource() chooses.
namespace blobscope {

std::unique_ptr<Source> openVideo(const Location& location, const SourceSettings& settings,
                                  std::stop_token stop);

bool isImageName(const std::filesystem::path& path);

// A folder of images, or the pages of one TIFF file.
std::unique_ptr<Source> openImages(const std::filesystem::path& path, const SourceSettings& settings,
                                   std::stop_token stop);

std::unique_ptr<Source> openCamera(const std::string& address, const SourceSettings& settings,
                                   std::stop_token stop);

std::unique_ptr<Source> openDemo(std::stop_token stop);

}  // namespace blobscope
