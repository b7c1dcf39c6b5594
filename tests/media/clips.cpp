#include "media/clips.hpp"

#include <unistd.h>

#include <cstdio>

#include "core/files.hpp"

namespace blobscope {

Playback play(const std::string& address, const SourceSettings& settings) {
    Playback playback;
    try {
        const auto source = openSource(address, settings);
        while (auto frame = source->read(allocateHostMemory, true)) playback.frames.push_back(*frame);
    } catch (const Error& error) {
        playback.error = error.what();
    }
    return playback;
}

std::vector<double> lumaOf(const Frame& frame) {
    std::vector<double> values;
    for (int y = 0; y < frame.layout.size.height; ++y) {
        for (int x = 0; x < frame.layout.size.width; ++x) values.push_back(frame.lumaAt(x, y));
    }
    return values;
}

std::vector<int> chromaOf(const Frame& frame) {
    std::vector<int> values;
    const Size size = frame.layout.chromaSize();
    for (int y = 0; frame.layout.color && y < size.height; ++y)
        values.insert(values.end(), frame.chromaRow(y), frame.chromaRow(y) + 2 * size.width);
    return values;
}

void ClipTest::SetUp() {
    folder_ = std::filesystem::temp_directory_path() / fmt::format("blobscope-media-{}", getpid());
    std::filesystem::create_directories(folder_);
    std::filesystem::current_path(folder_);
}

void ClipTest::TearDown() {
    std::filesystem::current_path(home_);
    std::filesystem::remove_all(folder_);
}

std::string ClipTest::shell(const std::string& command) {
    EXPECT_EQ(std::system(fmt::format("({}) >.stdout", command).c_str()), 0) << command;
    return readFile(".stdout", 1 << 26);
}

std::string ClipTest::ffmpeg(const std::string& arguments) {
    return shell("ffmpeg -v error -nostdin -y " + arguments);
}

void ClipTest::makeClip(int frames, const std::string& output) {
    ffmpeg(fmt::format("-f lavfi -i testsrc2=s=96x64:r=25 -frames:v {} {}", frames, output));
}

}  // namespace blobscope
