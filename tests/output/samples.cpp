#include "output/samples.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/files.hpp"
#include "output/recording_reader.hpp"

namespace blobscope {
namespace {

int below(std::mt19937& random, int limit) {
    return static_cast<int>(random() % limit);
}

double anyNumber(std::mt19937& random) {
    return std::uniform_real_distribution(-500.0, 500.0)(random);
}

Polygon randomPolygon(std::mt19937& random) {
    Polygon polygon(below(random, 7));
    const bool halves = below(random, 4) != 0;
    for (Vec2& corner : polygon) {
        corner = halves ? Vec2{below(random, 4000) - 0.5, below(random, 4000) - 0.5}
                        : Vec2{anyNumber(random), anyNumber(random)};
    }
    return polygon;
}

Track randomTrack(std::mt19937& random, TrackId id) {
    return {.id = id,
            .center = {anyNumber(random), anyNumber(random)},
            .box = {below(random, 99) - 9, below(random, 99) - 9, below(random, 99), below(random, 99)},
            .ellipse = {anyNumber(random), anyNumber(random), anyNumber(random)},
            .area = static_cast<std::uint32_t>(random()),
            .meanLuma = static_cast<float>(anyNumber(random)),
            .velocity = {anyNumber(random), anyNumber(random)},
            .heading = anyNumber(random),
            .age = Time(random() * 1001),
            .state = static_cast<TrackState>(below(random, 3))};
}

void addRandomRuns(std::mt19937& random, FrameResult& result) {
    for (int y = below(random, 9); y < result.size.height; y += 1 + below(random, 3)) {
        for (int x = below(random, 40); x < result.size.width; x += below(random, 40)) {
            const int length = 1 + below(random, std::min(result.size.width - x, 9));
            result.points.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y),
                                     static_cast<std::uint32_t>(length),
                                     static_cast<std::uint32_t>(random() % result.blobIds.size())});
            x += length;
        }
    }
}

std::vector<std::array<std::int64_t, 4>> runsWithIds(const FrameResult& result) {
    std::vector<std::array<std::int64_t, 4>> runs;
    for (const Run& run : result.confirmedPoints())
        runs.push_back({run.x, run.y, run.length, result.idOf(run)});
    return runs;
}

}  // namespace

FrameResult randomResult(std::mt19937& random, std::int64_t frame) {
    static const auto defaults = std::make_shared<const Settings>();
    FrameResult result{.frame = frame,
                       .time = Time(frame * 33'366'667),
                       .sourceFrame = below(random, 1000),
                       .sourceTime = Time(random()),
                       .size = {1 + below(random, 120), 1 + below(random, 30)},
                       .settings = defaults,
                       .blobIds = {0}};
    TrackId id = below(random, 2) * (TrackId{1} << 40);
    for (int left = below(random, 6); left > 0; --left) {
        id += 1 + below(random, 5);
        result.tracks.push_back(randomTrack(random, id));
        result.blobIds.push_back(id);
        Outline& outline = result.outlines.emplace_back(
            Outline{id, randomPolygon(random), {}, randomPolygon(random), randomPolygon(random)});
        for (int holes = below(random, 3); holes > 0; --holes) outline.holes.push_back(randomPolygon(random));
    }
    std::ranges::shuffle(result.blobIds, random);
    addRandomRuns(random, result);
    return result;
}

FrameResult randomDetections(std::mt19937& random, std::int64_t frame) {
    FrameResult result = randomResult(random, frame);
    result.size = {120, 30};
    result.breaks = frame / 7;
    result.hasDetections = true;
    result.blobs.resize(below(random, 6));
    result.shadings.resize(result.blobs.size());
    result.blobIds.resize(result.blobs.size());
    std::iota(result.blobIds.begin(), result.blobIds.end(), 0);
    const auto fraction = [&] { return std::uniform_real_distribution(0.1, 0.9)(random); };
    for (int index = 0; index < std::ssize(result.blobs); ++index) {
        const Box box{20 * index + below(random, 9), below(random, 20), 1 + below(random, 9),
                      1 + below(random, 9)};
        result.blobs[index] = {.center = {box.left + fraction(), box.top + fraction()},
                               .box = box,
                               .spread = {1 + fraction(), -fraction(), 1 + fraction()},
                               .area = static_cast<std::uint32_t>(box.width * box.height),
                               .meanLuma = static_cast<float>(255 * fraction())};
        std::ranges::generate(result.shadings[index], [&] { return static_cast<std::uint16_t>(random()); });
        for (int y = box.top; y < box.top + box.height; ++y) {
            result.runs.push_back({static_cast<std::uint16_t>(box.left), static_cast<std::uint16_t>(y),
                                   static_cast<std::uint32_t>(box.width), static_cast<std::uint32_t>(index)});
        }
    }
    std::ranges::stable_sort(result.runs, {}, &Run::y);
    result.points = result.runs;
    return result;
}

Results randomResults(unsigned seed, int count) {
    std::mt19937 random(seed);
    Results results;
    for (int frame = 0; frame < count; ++frame) results.push_back(randomResult(random, frame));
    return results;
}

void writeOutput(Content content, const std::string& path, const Results& results, bool overwrite) {
    RunInfo run{.source = "demo"};
    if (!results.empty()) run.settings = results.front().settings;
    const auto sink = claimFileOutput(content, path, overwrite, {})(run, nullptr);
    pushAll(*sink, results);
    sink->close();
}

void pushAll(Sink& sink, const Results& results, Pace pace) {
    for (const FrameResult& result : results) sink.push({}, std::make_shared<FrameResult>(result), pace);
}

Results readRecording(const std::string& path) {
    RecordingReader reader(path);
    Results results;
    for (FrameResult result; reader.read({.points = true, .outlines = true, .detections = true}, result);)
        results.push_back(result);
    return results;
}

std::string contentsOf(const std::string& path) {
    return readFile(path, 1 << 30);
}

void expectSameResults(const Results& read, const Results& written) {
    ASSERT_EQ(read.size(), written.size());
    const auto fields = [](const FrameResult& result) {
        return std::tie(result.frame, result.time, result.sourceFrame, result.sourceTime, result.size,
                        result.breaks, result.hasDetections, result.blobs, result.runs, result.shadings,
                        result.tracks, result.outlines, *result.settings);
    };
    for (std::size_t index = 0; index < read.size(); ++index) {
        ASSERT_TRUE(fields(read[index]) == fields(written[index])) << "frame " << index;
        ASSERT_TRUE(runsWithIds(read[index]) == runsWithIds(written[index])) << "frame " << index;
    }
}

std::string runSql(const std::string& path, const std::string& sql) {
    sqlite3* connection = nullptr;
    sqlite3_open(path.c_str(), &connection);
    std::string rows;
    const auto addRow = [](void* into, int count, char** values, char** /*names*/) {
        for (int column = 0; column < count; ++column) {
            static_cast<std::string*>(into)
                ->append(values[column] ? values[column] : "")
                .append(column + 1 < count ? "|" : "\n");
        }
        return 0;
    };
    EXPECT_EQ(sqlite3_exec(connection, sql.c_str(), addRow, &rows, nullptr), SQLITE_OK)
        << sqlite3_errmsg(connection);
    sqlite3_close(connection);
    return rows;
}

void InEmptyFolder::SetUp() {
    std::string name = testing::TempDir() + "blobscope-output-XXXXXX";
    ASSERT_TRUE(mkdtemp(name.data()));
    folder_ = name;
    std::filesystem::current_path(folder_);
}

void InEmptyFolder::TearDown() {
    std::filesystem::current_path(home_);
    std::filesystem::remove_all(folder_);
}

std::vector<std::string> InEmptyFolder::fileNames() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator("."))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

}  // namespace blobscope
