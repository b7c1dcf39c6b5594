#include "output/output_claim.hpp"

#include <fstream>

#include "core/files.hpp"
#include "output/samples.hpp"

namespace blobscope {
namespace {

using Claims = InEmptyFolder;

TEST_F(Claims, AnInputIsKnownByAnyName) {
    writeFileAtomically("in.blobs", "");
    std::filesystem::create_symlink("in.blobs", "soft.csv");
    std::filesystem::create_hard_link("in.blobs", "hard.csv");
    const InputFiles inputs({"demo", "in.blobs"});
    for (const char* path : {"./in.blobs", "soft.csv", "hard.csv"})
        EXPECT_THAT([&] { OutputClaim(path, true, inputs); }, failsWith("is an input"));
}

TEST_F(Claims, AClaimAloneLeavesNothing) {
    EXPECT_NO_THROW(OutputClaim("new.csv", false));
    EXPECT_NO_THROW(OutputClaim(std::string(251, 'a') + ".csv", false));
    EXPECT_THAT([] { OutputClaim("absent/a.csv", false); }, failsWith("create its folder"));
    EXPECT_THAT([] { OutputClaim(".", true); }, failsWith("name a file"));
    EXPECT_THAT(fileNames(), testing::IsEmpty());
}

TEST_F(Claims, AHeldNameIsRefusedByAnyPathUntilItIsLetGo) {
    std::filesystem::create_symlink("a.csv", "link.csv");
    std::filesystem::create_directory_symlink(".", "here");
    {
        const OutputClaim held("a.csv", false);
        for (const char* path : {"a.csv", "./a.csv", "link.csv", "here/a.csv"})
            EXPECT_THAT([&] { OutputClaim(path, true); }, failsWith("another run is writing"));
    }
    EXPECT_NO_THROW(OutputClaim("a.csv", false));
}

TEST_F(Claims, ACommitReplacesTheFileBehindALinkAndKeepsItsPermissions) {
    using std::filesystem::perms;
    writeFileAtomically("real.csv", "old");
    std::filesystem::permissions("real.csv", perms::owner_read | perms::owner_write);
    std::filesystem::create_symlink("real.csv", "link.csv");
    OutputClaim claim("link.csv", true);
    std::ofstream(claim.draft()) << "new";
    EXPECT_EQ(contentsOf("real.csv"), "old");
    claim.commit();
    EXPECT_EQ(contentsOf("real.csv"), "new");
    EXPECT_TRUE(std::filesystem::is_symlink("link.csv"));
    EXPECT_EQ(std::filesystem::status("real.csv").permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(Claims, AFileThatAppearsMeanwhileIsNotReplacedUnasked) {
    OutputClaim claim("a.csv", false);
    std::ofstream(claim.draft()) << "new";
    writeFileAtomically("a.csv", "theirs");
    EXPECT_THAT([&] { claim.commit(); }, failsWith("already exists"));
    EXPECT_EQ(contentsOf("a.csv"), "theirs");
}

// Old results in every kind of format, and a run that would replace them.
class Replacing : public InEmptyFolder {
protected:
    void SetUp() override {
        InEmptyFolder::SetUp();
        for (const auto& [content, path] : {std::pair(Content::blobs, "a.csv"),
                                            {Content::points, "a.npz"},
                                            {Content::points, "a.ply"},
                                            {Content::recording, "a.blobs"}}) {
            writeFileAtomically(path, "old");
            sinks.push_back(claimFileOutput(content, path, true, {})({}, gate));
        }
    }

    // The names of the files that were replaced.
    std::vector<std::string> run(const Results& results) {
        for (const auto& sink : sinks) pushAll(*sink, results);
        for (const auto& sink : sinks) sink->close();
        std::vector<std::string> replaced = fileNames();
        EXPECT_THAT(replaced, testing::SizeIs(4));
        std::erase_if(replaced, [](const std::string& name) { return contentsOf(name) == "old"; });
        return replaced;
    }

    std::shared_ptr<StartGate> gate = std::make_shared<StartGate>();
    std::vector<std::unique_ptr<Sink>> sinks;
};

TEST_F(Replacing, ARunThatWorksReplacesAll) {
    const Results results = randomResults(1, 3);
    EXPECT_THAT(run(results), testing::SizeIs(4));
    expectSameResults(readRecording("a.blobs"), results);
    EXPECT_EQ(runSql("a.blobs", "SELECT count(*) FROM settings"), "1\n");
}

TEST_F(Replacing, ARunWithoutFramesReplacesNone) {
    EXPECT_THAT(run({}), testing::IsEmpty());
}

TEST_F(Replacing, OneOutputThatFailsReplacesNone) {
    const auto failing =
        makeQueuedSink([]() -> std::unique_ptr<FrameWriter> { throw Error("no GL"); }, {}, gate);
    EXPECT_THAT(run(randomResults(1, 3)), testing::IsEmpty());
    EXPECT_THAT([&] { failing->close(); }, failsWith("no GL"));
}

}  // namespace
}  // namespace blobscope
