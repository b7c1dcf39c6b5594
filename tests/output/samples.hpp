#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "output/file_outputs.hpp"
#include "settings/settings.hpp"

namespace blobscope {

using Results = std::vector<FrameResult>;

// Every field is filled, with unconfirmed points among the rest.
FrameResult randomResult(std::mt19937& random, std::int64_t frame);
// With detections, of which the first blob is not confirmed. Its points are its runs.
FrameResult randomDetections(std::mt19937& random, std::int64_t frame);
Results randomResults(unsigned seed, int count);

void writeOutput(Content content, const std::string& path, const Results& results, bool overwrite = false);
void pushAll(Sink& sink, const Results& results, Pace pace = Pace::unhurried);
Results readRecording(const std::string& path);
std::string contentsOf(const std::string& path);

// Equal in all that outputs and the window use.
void expectSameResults(const Results& read, const Results& written);

// Through SQLite itself. Values are joined by |, and each row ends with a newline.
std::string runSql(const std::string& path, const std::string& sql);

inline auto failsWith(const std::string& words) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

// Runs each test in an empty folder of its own.
class InEmptyFolder : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    static std::vector<std::string> fileNames();

private:
    std::filesystem::path home_ = std::filesystem::current_path();
    std::filesystem::path folder_;
};

}  // namespace blobscope
