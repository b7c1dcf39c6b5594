#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "media/source.hpp"

namespace blobscope {

// What a source gave before its end or its error.
struct Playback {
    std::vector<Frame> frames;
    std::string error;
};

Playback play(const std::string& address, const SourceSettings& settings = {});

// The luma plane without its padding.
std::vector<double> lumaOf(const Frame& frame);

// The Cb Cr pairs without their padding; empty for a grey frame.
std::vector<int> chromaOf(const Frame& frame);

// Runs each test in an empty folder, where the ffmpeg program makes its inputs.
class ClipTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    // Standard output; the command must succeed.
    static std::string shell(const std::string& command);
    static std::string ffmpeg(const std::string& arguments);

    // A moving test picture of 96x64 at 25 fps, in which no two frames are alike.
    static void makeClip(int frames, const std::string& output);

private:
    std::filesystem::path home_ = std::filesystem::current_path();
    std::filesystem::path folder_;
};

}  // namespace blobscope
