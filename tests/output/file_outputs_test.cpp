#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <future>

#include "core/files.hpp"
#include "output/queued_sink.hpp"
#include "output/samples.hpp"

namespace blobscope {
namespace {

using FileOutputs = InEmptyFolder;

// Stands in for a disk that is full at this many bytes a file.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

void writeUntilFull(Content content, const std::string& path, const Results& results) {
    const FileSizeLimit limit(300'000);
    EXPECT_THAT([&] { writeOutput(content, path, results); }, failsWith("cannot write " + path));
}

TEST_F(FileOutputs, AnEndingMustNameAFormat) {
    EXPECT_THROW(checkOutputFormat(Content::points, "a.svg"), UsageError);
    EXPECT_THAT([] { checkOutputFormat(Content::blobs, "a"); }, failsWith(".csv or .jsonl or .txt"));
    EXPECT_THROW(checkOutputFormat(Content::recording, "-"), UsageError);
    EXPECT_NO_THROW(checkOutputFormat(Content::outlines, "-"));
}

TEST_F(FileOutputs, NothingIsReplacedUnasked) {
    for (const auto& output :
         {std::pair(Content::points, "a.npz"), std::pair(Content::recording, "a.blobs")}) {
        writeFileAtomically(output.second, "mine");
        EXPECT_THAT([&] { writeOutput(output.first, output.second, {}); }, failsWith("--overwrite"));
        EXPECT_EQ(contentsOf(output.second), "mine");
        writeOutput(output.first, output.second, {}, true);
        EXPECT_NE(contentsOf(output.second), "mine");
    }
}

TEST_F(FileOutputs, TheNullDeviceTakesEverything) {
    for (const Content content : {Content::points, Content::blobs, Content::outlines, Content::recording}) {
        writeOutput(content, "/dev/null", randomResults(1, 3));
    }
    EXPECT_TRUE(std::filesystem::is_character_file("/dev/null"));
}

TEST_F(FileOutputs, ANamedPipeGetsTheSameBytes) {
    const Results results = randomResults(1, 50);
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
    auto piped = std::async(std::launch::async, contentsOf, "pipe");
    writeOutput(Content::points, "pipe", results);
    writeOutput(Content::points, "a.csv", results);
    EXPECT_TRUE(piped.get() == contentsOf("a.csv"));
}

TEST_F(FileOutputs, AClosedPipeIsAnError) {
    ASSERT_EQ(mkfifo("pipe", 0600), 0);
    const auto reader = std::async(std::launch::async, [] { close(open("pipe", O_RDONLY)); });
    EXPECT_THAT([] { writeOutput(Content::points, "pipe", randomResults(1, 400)); },
                failsWith("closed the pipe"));
}

TEST_F(FileOutputs, AFullDiskLeavesWholeFrames) {
    const Results results = randomResults(1, 300);
    for (const std::string ending : {".csv", ".ply"}) {
        writeUntilFull(Content::points, "cut" + ending, results);
        const std::string cut = contentsOf("cut" + ending);
        std::string whole;
        for (int count = 1; whole.size() < cut.size(); ++count) {
            writeOutput(Content::points, "whole" + ending, {results.begin(), results.begin() + count}, true);
            whole = contentsOf("whole" + ending);
        }
        EXPECT_GT(cut.size(), 250'000);
        EXPECT_TRUE(cut == whole) << ending;
    }
}

TEST_F(FileOutputs, AFullDiskKeepsTheStartOfARecording) {
    Results results = randomResults(1, 2000);
    writeUntilFull(Content::recording, "a.blobs", results);
    EXPECT_THAT(fileNames(), testing::ElementsAre("a.blobs"));
    const Results kept = readRecording("a.blobs");
    EXPECT_GT(kept.size(), 30);
    results.resize(kept.size());
    expectSameResults(kept, results);
}

// A disk that takes nothing until it is told to.
class SlowDisk : public InEmptyFolder {
protected:
    void SetUp() override {
        InEmptyFolder::SetUp();
        const auto open = [resumed = resume.get_future().share()] {
            resumed.wait();
            return openRecording({std::make_shared<OutputClaim>("a.blobs", false)});
        };
        sink = makeQueuedSink(open, {}, nullptr);
    }

    const Results results = randomResults(1, 3000);
    std::promise<void> resume;
    std::unique_ptr<Sink> sink;
};

TEST_F(SlowDisk, ALiveRunCountsWhatItLeavesOut) {
    pushAll(*sink, results, Pace::live);
    resume.set_value();
    sink->close();
    const SinkStatus status = sink->status();
    EXPECT_GT(status.leftOut, 0);
    EXPECT_EQ(status.frames + status.leftOut, results.size());
    EXPECT_EQ(runSql("a.blobs", "SELECT * FROM dropped"), fmt::format("{}|2999|disk\n", status.frames));
}

TEST_F(SlowDisk, AFileRunWaits) {
    auto run = std::async(std::launch::async, [&] { pushAll(*sink, results); });
    EXPECT_EQ(run.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
    resume.set_value();
    run.get();
    sink->close();
    EXPECT_EQ(readRecording("a.blobs").size(), results.size());
    EXPECT_EQ(sink->status().bytes, std::filesystem::file_size("a.blobs"));
}

TEST_F(SlowDisk, AFileAtItsOwnPaceWaitsOnlyForAFullQueue) {
    pushAll(*sink, {results.begin(), results.begin() + 1000}, Pace::realtime);
    resume.set_value();
    pushAll(*sink, {results.begin() + 1000, results.end()}, Pace::realtime);
    sink->close();
    EXPECT_EQ(readRecording("a.blobs").size(), results.size());
}

}  // namespace
}  // namespace blobscope
