#pragma once

#include <opencv2/core.hpp>

#include "detect/detection.hpp"

// What BlobFinder has to give, by way of OpenCV and loops over pixels.
namespace blobscope::reference {

// Blobs, runs and unthinned points.
Detection label(const cv::Mat1b& mask, const Frame& frame, const DetectSettings& settings);

// Blobs within rounding, runs and points exactly. Empty if they agree.
std::string firstDifference(const Detection& got, const Detection& wanted);

}  // namespace blobscope::reference
