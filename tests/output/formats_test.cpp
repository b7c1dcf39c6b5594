#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "output/samples.hpp"

namespace blobscope {
namespace {

using Formats = InEmptyFolder;
using nlohmann::json;

FrameResult smallResult() {
    return {.frame = 7,
            .time = fromSeconds(0.25),
            .size = {100, 50},
            .settings = std::make_shared<Settings>(),
            .tracks = {{.id = 4,
                        .center = {10.5, 20},
                        .box = {10, 20, 2, 1},
                        .ellipse = {-0.5, 2.25, 1},
                        .area = 2,
                        .meanLuma = 40,
                        .velocity = {30, -1.5},
                        .heading = 2.5,
                        .age = fromSeconds(0.2),
                        .state = TrackState::merged}},
            .blobIds = {0, 4},
            .points = {{1, 2, 3, 0}, {10, 20, 2, 1}},
            .outlines = {{.id = 4,
                          .outer = {{9.5, 19.5}, {11.5, 19.5}, {11.5, 20.5}},
                          .holes = {{{1, 2}, {3, 4}}},
                          .tips = {{5, 6}}}}};
}

// Mirrored, and two metres wide.
std::shared_ptr<Settings> calibratedSettings() {
    auto settings = std::make_shared<Settings>();
    settings->calibration.mirror = true;
    settings->calibration.scaleLine = {{0, 0}, {1, 0}};
    settings->calibration.scaleLength = 2;
    return settings;
}

std::string written(Content content, const std::string& path, const Results& results) {
    writeOutput(content, path, results, true);
    return contentsOf(path);
}

TEST_F(Formats, PointsCsvHoldsConfirmedPointsOnly) {
    EXPECT_EQ(written(Content::points, "a.CSV", {smallResult()}),
              "frame,time,x,y,id\n7,0.250000,10.00,20.00,4\n7,0.250000,11.00,20.00,4\n");
    EXPECT_EQ(written(Content::points, "a.csv", {}), "frame,time,x,y,id\n");
}

TEST_F(Formats, PointsCsvAgreesWithPlainFormatting) {
    const Results results = randomResults(1, 400);
    std::string expected = "frame,time,x,y,id\n";
    for (const FrameResult& result : results) {
        for (const blobscope::Run& run : result.confirmedPoints()) {
            for (unsigned x = run.x; x < run.x + run.length; ++x) {
                expected += fmt::format("{},{:.6f},{}.00,{}.00,{}\n", result.frame, toSeconds(result.time), x,
                                        run.y, result.idOf(run));
            }
        }
    }
    EXPECT_TRUE(written(Content::points, "a.csv", results) == expected);
}

TEST_F(Formats, Blobs) {
    EXPECT_EQ(written(Content::blobs, "a.csv", {smallResult()}),
              "frame,time,id,x,y,area,left,top,width,height,angle,major,minor,vx,vy,age,state\n"
              "7,0.250000,4,10.500,20.000,2,10,20,2,1,-0.5000,2.250,1.000,30.000,-1.500,0.200000,merged\n");
    EXPECT_EQ(
        json::parse(written(Content::blobs, "a.jsonl", {smallResult()})),
        json::parse(R"({"frame":7,"time":0.25,"id":4,"x":10.5,"y":20,"area":2,"left":10,"top":20,"width":2,
                  "height":1,"angle":-0.5,"major":2.25,"minor":1,"vx":30,"vy":-1.5,"age":0.2,"state":"merged",
                  "heading":2.5,"mean_luma":40})"));
    EXPECT_EQ(written(Content::blobs, "a.txt", {smallResult()}), "8,4,11,21,2,1,1,-1,-1,-1\n");
}

TEST_F(Formats, Outlines) {
    EXPECT_EQ(
        json::parse(written(Content::outlines, "a.jsonl", {smallResult()})),
        json::parse(R"({"frame":7,"time":0.25,"blobs":[{"id":4,"outline":[[9.5,19.5],[11.5,19.5],[11.5,20.5]],
                  "holes":[[[1,2],[3,4]]],"hull":[],"tips":[[5,6]]}]})"));
}

TEST_F(Formats, SvgShowsTheFirstFrameWithOutlines) {
    Results results(3, smallResult());
    results[0].outlines.clear();
    results[1].frame = 8;
    results[2].frame = 9;
    const std::string svg = written(Content::outlines, "a.svg", results);
    EXPECT_EQ(svg, written(Content::outlines, "b.svg", {results[1]}));
    EXPECT_THAT(svg, testing::HasSubstr(R"(d="M9.50,19.50L11.50,19.50L11.50,20.50ZM1.00,2.00L3.00,4.00Z")"));
    EXPECT_THAT(written(Content::outlines, "c.svg", {results[0]}), testing::EndsWith("</title>\n</svg>\n"));
}

TEST_F(Formats, CalibrationAddsColumns) {
    FrameResult result = smallResult();
    result.settings = calibratedSettings();
    EXPECT_THAT(
        written(Content::points, "a.csv", {result}),
        testing::StartsWith("frame,time,x,y,id,screen_x,screen_y,world_x,world_y\n"
                            "7,0.250000,10.00,20.00,4,0.895000000,0.410000000,1.790000000,0.410000000\n"));
    const json blob = json::parse(written(Content::blobs, "a.jsonl", {result}));
    EXPECT_NEAR(blob["screen_vx"], -0.3, 1e-6);
    EXPECT_NEAR(blob["world_x"], 1.78, 1e-6);
    EXPECT_NEAR(blob["world_vy"], -0.03, 1e-6);
    const json frame = json::parse(written(Content::outlines, "b.jsonl", {result}));
    EXPECT_EQ(frame["blobs"][0]["world"]["outline"][0], json::parse("[1.8, 0.4]"));
    EXPECT_EQ(written(Content::blobs, "a.txt", {result}), "8,4,11,21,2,1,1,1.780000000,0.410000000,0\n");
}

TEST_F(Formats, AScaleThatIsRemovedLeavesItsColumnsEmpty) {
    Results results(2, smallResult());
    results[0].settings = calibratedSettings();
    EXPECT_THAT(written(Content::points, "a.csv", results),
                testing::EndsWith(",0.115000000,0.410000000,,\n"));
    EXPECT_TRUE(
        json::parse(split(written(Content::blobs, "a.jsonl", results), "\n")[1])["world_x"].is_null());
}

TEST_F(Formats, EveryOneIsTheSameFromARecording) {
    Results results = randomResults(3, 40);
    const auto first = calibratedSettings();
    first->calibration.corners = {{0.1 / 3, 0.07}, {0.93, 0.1 / 7}, {1, 0.9}, {0, 1}};
    const auto second = calibratedSettings();
    for (FrameResult& result : results) result.settings = result.frame < 20 ? first : second;
    writeOutput(Content::recording, "run.blobs", results);
    const Results replayed = readRecording("run.blobs");
    const std::vector<std::pair<Content, std::string>> outputs{
        {Content::points, "a.csv"},     {Content::points, "a.npz"},  {Content::points, "a.ply"},
        {Content::blobs, "a.csv"},      {Content::blobs, "a.jsonl"}, {Content::blobs, "a.txt"},
        {Content::outlines, "a.jsonl"}, {Content::outlines, "a.svg"}};
    for (const auto& [content, path] : outputs) {
        EXPECT_TRUE(written(content, path, results) == written(content, path, replayed)) << path;
    }
    EXPECT_EQ(fileNames().size(), 7) << "scratch files are left";
}

}  // namespace
}  // namespace blobscope
