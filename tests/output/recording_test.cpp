#include <sys/fsuid.h>

#include "core/files.hpp"
#include "output/frame_writer.hpp"
#include "output/recording_reader.hpp"
#include "output/samples.hpp"

namespace blobscope {
namespace {

namespace fs = std::filesystem;

class Recording : public InEmptyFolder {
protected:
    static std::unique_ptr<FrameWriter> start(const std::string& path, const RecordSettings& record = {}) {
        auto writer = openRecording({std::make_shared<OutputClaim>(path, true), runWith(record)});
        writer->commit();
        return writer;
    }

    static RunInfo runWith(const RecordSettings& record) {
        return {.settings = std::make_shared<Settings>(Settings{.record = record})};
    }

    static void record(const std::string& path, const Results& frames, const RecordSettings& settings) {
        const auto writer = start(path, settings);
        add(*writer, frames);
        writer->finish();
    }

    // Returns the name of its last part.
    static std::string recordDated(const Results& frames, const RecordSettings& settings) {
        const auto sink = startDatedRecording(runWith(settings));
        pushAll(*sink, frames);
        sink->close();
        return sink->status().name;
    }

    static std::uintmax_t bytesInFolder() {
        std::uintmax_t bytes = 0;
        for (const std::string& name : fileNames()) bytes += fs::file_size(name);
        return bytes;
    }

    static void add(FrameWriter& writer, const Results& frames) {
        for (const FrameResult& result : frames) writer.write({}, std::make_shared<FrameResult>(result));
        writer.flush();
    }

    // The files as a kill would leave them.
    void copyWhileWriting(const std::string& to, const std::vector<std::string>& endings) const {
        const auto writer = start("open.blobs");
        add(*writer, results);
        for (const std::string& ending : endings) fs::copy("open.blobs" + ending, to + ending);
    }

    static Results readAllParts() {
        Results all;
        for (const std::string& name : fileNames())
            std::ranges::copy(readRecording(name), std::back_inserter(all));
        return all;
    }

    Results results = randomResults(5, 600);
};

// Takes the right to write from everyone, and from root its exemption.
class ReadOnlyFolder {
public:
    ReadOnlyFolder() {
        for (const auto& file : fs::directory_iterator(".")) fs::permissions(file, fs::perms(0444));
        fs::permissions(".", fs::perms(0555));
        constexpr int nobody = 65534;
        user_ = setfsuid(nobody);
    }
    ~ReadOnlyFolder() {
        setfsuid(user_);
        std::error_code ignored;
        fs::permissions(".", fs::perms::owner_all, ignored);
    }

private:
    int user_;
};

TEST_F(Recording, KeepsEverythingInOneFile) {
    const std::string name = "file:a 100%41 ?#ü'.blobs";
    writeOutput(Content::recording, name, results);
    expectSameResults(readRecording(name), results);
    EXPECT_THAT(fileNames(), testing::ElementsAre(name));
    EXPECT_EQ(runSql("./" + name, "PRAGMA journal_mode; PRAGMA integrity_check"), "delete\nok\n");
}

TEST_F(Recording, KeepsDetectionsExactlyWhateverThePoints) {
    std::mt19937 random(3);
    for (FrameResult& result : results) {
        result = randomDetections(random, result.frame);
        if (result.frame % 3 == 1) result.points.resize(result.points.size() / 2);
        if (result.frame % 3 == 2)
            for (blobscope::Run& point : result.points) point.length = 1;
    }
    writeOutput(Content::recording, "a.blobs", results);
    const Results read = readRecording("a.blobs");
    expectSameResults(read, results);
    EXPECT_TRUE(RecordingReader("a.blobs").info().hasDetections);

    writeOutput(Content::recording, "copy.blobs", read);
    expectSameResults(readRecording("copy.blobs"), results);

    runSql("a.blobs", "UPDATE frames SET detections = NULL WHERE frame = 70");
    EXPECT_THAT([] { readRecording("a.blobs"); }, failsWith("damaged at frame 70"));
}

TEST_F(Recording, KeepsAnyNumberOfBlobs) {
    results.resize(70);
    for (FrameResult& result : results) {
        result.tracks.clear();
        for (TrackId id = 1; id <= result.frame; ++id)
            result.tracks.push_back({.id = id, .age = Time(7 * id)});
    }
    writeOutput(Content::recording, "a.blobs", results);
    expectSameResults(readRecording("a.blobs"), results);
}

TEST_F(Recording, DescribesItsRun) {
    const RunInfo run{"/clips/it's.mp4", 29.97,
                      std::chrono::system_clock::time_point(std::chrono::milliseconds(1'800'000'000'250))};
    const auto sink = claimFileOutput(Content::recording, "a.blobs", false, {})(run, nullptr);
    pushAll(*sink, {results[3], results[4], results[9]}, Pace::live);
    sink->close();
    const RecordingInfo info = RecordingReader("a.blobs").info();
    EXPECT_TRUE(std::tie(info.run.source, info.run.frameRate, info.run.startedAt) ==
                std::tie(run.source, run.frameRate, run.startedAt));
    EXPECT_EQ(info.size, results[3].size);
    EXPECT_EQ(std::pair(info.firstFrame, info.lastFrame), std::pair(3L, 9L));
    EXPECT_EQ(std::pair(info.firstTime, info.lastTime), std::pair(results[3].time, results[9].time));
    EXPECT_EQ(runSql("a.blobs", "SELECT * FROM dropped"), "5|8|analysis\n");
    EXPECT_EQ(runSql("a.blobs", "SELECT value FROM meta WHERE key = 'started_at'"),
              "2027-01-15T08:00:00.250Z\n");
}

TEST_F(Recording, MayHaveNoFrames) {
    writeOutput(Content::recording, "a.blobs", {});
    EXPECT_EQ(RecordingReader("a.blobs").info().lastFrame, -1);
    EXPECT_TRUE(readRecording("a.blobs").empty());
}

TEST_F(Recording, StoresEachChangeOfSettingsOnce) {
    for (FrameResult& result : results) {
        auto settings = std::make_shared<Settings>();
        settings->detect.threshold = result.frame < 100 ? 20 : 30.5;
        result.settings = settings;
    }
    writeOutput(Content::recording, "a.blobs", results);
    const Results read = readRecording("a.blobs");
    expectSameResults(read, results);
    EXPECT_EQ(read[0].settings, read[99].settings);
    EXPECT_EQ(runSql("a.blobs", "SELECT frame FROM settings"), "0\n100\n");
}

TEST_F(Recording, ItsSettingsNameNoPeerAndMayComeFromAnotherVersion) {
    auto settings = std::make_shared<Settings>();
    settings->calibration.zones = {{"door", {{0, 0}, {1, 0}, {1, 1}}}};
    settings->detect.threshold = 12;
    const Settings harmless = *settings;
    settings->network.tuio = {"localhost:3333"};
    settings->record.quotaMegabytes = 100;
    results[0].settings = settings;
    writeOutput(Content::recording, "a.blobs", {results[0]});
    EXPECT_TRUE(*readRecording("a.blobs")[0].settings == harmless);
    runSql("a.blobs", "UPDATE settings SET toml = replace(toml, 'mode = ', 'mode = 1 #') || 'novelty = 3'");
    EXPECT_TRUE(*readRecording("a.blobs")[0].settings == harmless);
}

TEST_F(Recording, SeeksToTheFirstFrameAtOrAfter) {
    std::mt19937 random(1);
    std::erase_if(results, [&](const FrameResult& result) { return result.frame < 5 || random() % 3 == 0; });
    writeOutput(Content::recording, "a.blobs", results);
    RecordingReader reader("a.blobs");
    const auto nextFrame = [&] {
        FrameResult result;
        return reader.read({}, result) ? result.frame : -1;
    };
    for (std::int64_t frame = 605; frame > -3; --frame) {
        const auto expected = std::ranges::lower_bound(results, frame, {}, &FrameResult::frame);
        const std::int64_t expectedFrame = expected == results.end() ? -1 : expected->frame;
        reader.seek(frame);
        ASSERT_EQ(nextFrame(), expectedFrame);
        reader.seek(Time(frame * 33'366'667 - frame % 2));
        ASSERT_EQ(nextFrame(), expectedFrame);
    }
}

TEST_F(Recording, OpensWhileItIsWritten) {
    const auto writer = start("a.blobs");
    add(*writer, {results.begin(), results.begin() + 300});
    EXPECT_EQ(readRecording("a.blobs").size(), 300);
    add(*writer, {results.begin() + 300, results.end()});
    expectSameResults(readRecording("a.blobs"), results);
}

TEST_F(Recording, OpensInAReadOnlyFolderHoweverItEnded) {
    writeOutput(Content::recording, "closed.blobs", results);
    copyWhileWriting("killed.blobs", {"", "-wal", "-shm"});
    for (const std::string ending : {"", "-wal"}) fs::copy("killed.blobs" + ending, "copied.blobs" + ending);
    fs::copy("killed.blobs", "alone.blobs");
    const ReadOnlyFolder readOnly;
    for (const char* name : {"closed.blobs", "killed.blobs", "copied.blobs"})
        expectSameResults(readRecording(name), results);
    EXPECT_THAT([] { readRecording("alone.blobs"); }, failsWith("alone.blobs-wal is missing"));
}

TEST_F(Recording, ACopyWithoutItsLogSaysSoAlsoAfterAnotherProgramHasReadIt) {
    copyWhileWriting("a.blobs", {""});
    runSql("a.blobs", "SELECT count(*) FROM frames");
    writeFileAtomically("a.blobs-wal", "");
    EXPECT_THAT([] { readRecording("a.blobs"); }, failsWith("may lack its last seconds"));
    runSql("a.blobs", "PRAGMA journal_mode = DELETE");
    EXPECT_NO_THROW(readRecording("a.blobs"));
}

TEST_F(Recording, OneThatWasClosedBesideAReaderIsWhole) {
    writeOutput(Content::recording, "a.blobs", results);
    runSql("a.blobs", "PRAGMA journal_mode = WAL");
    expectSameResults(readRecording("a.blobs"), results);
}

TEST_F(Recording, OpeningACrashedOneMendsIt) {
    copyWhileWriting("a.blobs", {"", "-wal", "-shm"});
    copyWhileWriting("b.blobs", {"", "-wal"});
    for (const char* name : {"a.blobs", "b.blobs"}) {
        EXPECT_EQ(RecordingReader(name).info().lastFrame, 599);
        expectSameResults(readRecording(name), results);
    }
    EXPECT_THAT(fileNames(), testing::ElementsAre("a.blobs", "b.blobs", "open.blobs"));
}

TEST_F(Recording, AStaleLogDoesNotReachANewFile) {
    copyWhileWriting("a.blobs", {"-wal", "-shm"});
    results = randomResults(6, 3);
    writeOutput(Content::recording, "a.blobs", results);
    expectSameResults(readRecording("a.blobs"), results);
}

TEST_F(Recording, RefusesForeignFilesAndNewerVersions) {
    writeFileAtomically("text.blobs", std::string(5000, 'x'));
    writeFileAtomically("empty.blobs", "");
    runSql("other.blobs", "CREATE TABLE frames (frame)");
    for (const char* name : {"text.blobs", "empty.blobs", "other.blobs"}) {
        EXPECT_THAT([&] { readRecording(name); }, failsWith("is not a blobscope recording"));
    }
    EXPECT_THAT([] { readRecording("absent.blobs"); }, failsWith("No such file"));
    writeOutput(Content::recording, "a.blobs", {});
    runSql("a.blobs", "PRAGMA user_version = 2");
    EXPECT_THAT([] { readRecording("a.blobs"); }, failsWith("install a newer blobscope"));
    fs::rename("a.blobs", "a.db");
    fs::rename("other.blobs", "other.db");
    EXPECT_TRUE(isRecording("a.db"));
    EXPECT_FALSE(isRecording("other.db"));
}

TEST_F(Recording, ACutOffFileGivesItsStartAndThenAnError) {
    writeOutput(Content::recording, "a.blobs", results);
    fs::resize_file("a.blobs", fs::file_size("a.blobs") * 3 / 4);
    RecordingReader reader("a.blobs");
    Results kept;
    const auto readOn = [&] {
        for (FrameResult result; reader.read({.points = true, .outlines = true}, result);)
            kept.push_back(result);
    };
    EXPECT_THAT(readOn, failsWith("is damaged at frame"));
    EXPECT_GT(kept.size(), 200);
    results.resize(kept.size());
    expectSameResults(kept, results);
}

TEST_F(Recording, AChangedRowIsDamageUnlessItsChecksumIsCleared) {
    writeOutput(Content::recording, "a.blobs", results);
    runSql("a.blobs", "UPDATE blobs SET x = x + 1e-9 WHERE frame > 50");
    EXPECT_THAT([] { readRecording("a.blobs"); }, failsWith("checksum"));
    runSql("a.blobs", "UPDATE frames SET checksum = NULL");
    EXPECT_EQ(readRecording("a.blobs").size(), results.size());
}

TEST_F(Recording, DamageAnywhereGivesAnErrorOrFramesThatCanBeExported) {
    results.resize(40);
    writeOutput(Content::recording, "a.blobs", results);
    const std::string whole = contentsOf("a.blobs");
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 200; ++round) {
        std::string bytes = whole;
        for (int count = 0; count < 4; ++count) bytes[random() % bytes.size()] = static_cast<char>(random());
        writeFileAtomically("damaged.blobs", bytes);
        try {
            const Results read = readRecording("damaged.blobs");
            for (const Content content : {Content::points, Content::blobs})
                writeOutput(content, "/dev/null", read);
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), testing::StartsWith("damaged.blobs "));
            ++refused;
        }
    }
    EXPECT_GT(refused, 20);
}

TEST_F(Recording, SplitsByTimeIntoWholeRecordings) {
    record("a.blobs", results, {.splitMinutes = 0.125});
    EXPECT_THAT(fileNames(), testing::ElementsAre("a.blobs", "a_000002.blobs", "a_000003.blobs"));
    EXPECT_EQ(RecordingReader("a_000002.blobs").info().firstFrame, 225);
    expectSameResults(readAllParts(), results);
}

TEST_F(Recording, SplitsBySize) {
    record("a.blobs", results, {.splitMegabytes = 0.1});
    EXPECT_GT(fileNames().size(), 3);
    for (const std::string& name : fileNames()) EXPECT_LT(fs::file_size(name), 120'000);
    expectSameResults(readAllParts(), results);
}

TEST_F(Recording, TheQuotaRemovesOnlyTheRunsOwnOldestParts) {
    results = randomResults(1, 2000);
    writeFileAtomically("a_000003.blobs", "an earlier run's");
    auto writer = start("a.blobs", {.quotaMegabytes = 0.8});
    add(*writer, {results.begin(), results.begin() + 200});
    writeFileAtomically("a.blobs", "put in its place");
    add(*writer, {results.begin() + 200, results.end()});
    writer->finish();
    writer.reset();
    for (const char* foreign : {"a.blobs", "a_000003.blobs"}) EXPECT_TRUE(fs::remove(foreign)) << foreign;
    EXPECT_THAT(bytesInFolder(), testing::AllOf(testing::Gt(500'000), testing::Le(800'000)));
    const Results kept = readAllParts();
    expectSameResults(kept, {results.end() - std::ssize(kept), results.end()});
}

TEST_F(Recording, ARepeatLeavesNoPartOfTheEarlierRunButSparesNamesakes) {
    record("a.blobs", results, {.splitMinutes = 0.05});
    record("a_202701.blobs", results, {});
    results = randomResults(6, 100);
    record("a.blobs", results, {.splitMinutes = 0.05});
    EXPECT_THAT(fileNames(), testing::ElementsAre("a.blobs", "a_000002.blobs", "a_202701.blobs"));
    fs::remove("a_202701.blobs");
    expectSameResults(readAllParts(), results);
}

TEST_F(Recording, PartsOfRelease010AreKnownByTheirStart) {
    record("a.blobs", results, {.splitMinutes = 0.125});
    for (const std::string& name : fileNames()) runSql(name, "DELETE FROM meta WHERE key = 'part'");
    runSql("a_000003.blobs", "UPDATE meta SET value = 'another day' WHERE key = 'started_at'");
    record("a.blobs", results, {});
    EXPECT_THAT(fileNames(), testing::ElementsAre("a.blobs", "a_000003.blobs"));
}

TEST_F(Recording, LaterPartsAreNotReplacedUnaskedNorWhenTheyAreInputs) {
    record("a.blobs", results, {.splitMinutes = 0.125});
    fs::remove("a.blobs");
    EXPECT_THAT([] { claimFileOutput(Content::recording, "a.blobs", false, {}); }, failsWith("--overwrite"));
    EXPECT_THAT([] { claimFileOutput(Content::recording, "a.blobs", true, InputFiles({"a_000003.blobs"})); },
                failsWith("is an input"));
}

TEST_F(Recording, ADatedOneHasAFreeNameAndCountsFromZero) {
    for (int count = 0; count < 3; ++count) {
        const Results read = readRecording(recordDated({results[100], results[101], results[104]}, {}));
        ASSERT_EQ(read.size(), 3);
        EXPECT_EQ(std::pair(read[0].frame, read[0].time), std::pair(0L, Time()));
        EXPECT_EQ(std::pair(read[2].frame, read[2].time),
                  std::pair(4L, results[104].time - results[100].time));
        EXPECT_EQ(read[2].sourceFrame, results[104].sourceFrame);
    }
    EXPECT_THAT(fileNames(),
                testing::AllOf(testing::SizeIs(3),
                               testing::Each(testing::MatchesRegex(
                                   R"(blobscope-[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6}(-[0-9])?\.blobs)"))));
}

TEST_F(Recording, TheQuotaHoldsOverDatedRecordingsAndSparesThoseMadeWithoutOne) {
    const std::string precious = recordDated(results, {});
    const std::uintmax_t preciousBytes = fs::file_size(precious);
    std::string newest;
    for (int start = 0; start < 20; ++start) {
        newest = recordDated({results.begin(), results.begin() + (start % 5 == 0 ? 300 : 30)},
                             {.quotaMegabytes = 0.8});
        EXPECT_LE(bytesInFolder() - preciousBytes, 820'000) << start;
    }
    EXPECT_GT(bytesInFolder() - preciousBytes, 500'000);
    EXPECT_EQ(readRecording(precious).size(), results.size());
    EXPECT_EQ(readRecording(newest).size(), 30);
}

TEST_F(Recording, TheQuotaCoversRelease010AndSparesWhatAnotherRunHolds) {
    for (FrameResult& result : results) result.settings = runWith({.quotaMegabytes = 100}).settings;
    const std::array earlier{recordDated(results, {}), recordDated(results, {}), recordDated(results, {})};
    for (const std::string& name : earlier) runSql(name, "DELETE FROM meta WHERE key = 'quota_mb'");
    const OutputClaim held(earlier[0], true);
    const std::string newest = recordDated({results[0]}, {.quotaMegabytes = 0.5});
    EXPECT_TRUE(fs::exists(earlier[0]));
    EXPECT_TRUE(newest == earlier[1] || !fs::exists(earlier[1]));
}

}  // namespace
}  // namespace blobscope
