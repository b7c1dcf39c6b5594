#include <fmt/format.h>

#include "output/file_writer.hpp"
#include "output/number_text.hpp"
#include "output/track_states.hpp"

namespace blobscope {
namespace {

// The punctuation in which CSV and JSON Lines differ.
struct RowSyntax {
    bool header = false;
    bool moreFields = false;      // beyond the CSV's fixed columns
    std::string_view firstLabel;  // before the first value; {} is the column's name
    std::string_view label;       // before each other value
    std::string_view quote;
    std::string_view missing;
    std::string_view end;
};

constexpr RowSyntax csvRows{.header = true, .label = ",", .end = "\n"};
constexpr RowSyntax jsonRows{.moreFields = true,
                             .firstLabel = R"({{"{}":)",
                             .label = R"(,"{}":)",
                             .quote = "\"",
                             .missing = "null",
                             .end = "}\n"};

class BlobRows final : public FileWriter {
public:
    BlobRows(const OutputTarget& target, const RowSyntax& syntax) : FileWriter(target), syntax_(syntax) {
        std::vector<std::string> columns{"frame", "time", "id",    "x",      "y",     "area",
                                         "left",  "top",  "width", "height", "angle", "major",
                                         "minor", "vx",   "vy",    "age",    "state"};
        if (syntax.moreFields) columns.insert(columns.end(), {"heading", "mean_luma"});
        for (const std::string& name : extras.names({"x", "y", "vx", "vy"})) columns.push_back(name);
        for (const std::string& name : columns) {
            labels_.push_back(
                fmt::format(fmt::runtime(labels_.empty() ? syntax.firstLabel : syntax.label), name));
            if (syntax.header) file.write(labels_.back() + name);
        }
        if (syntax.header) file.write(syntax.end);
        file.endFrame();
    }

private:
    void append(const FrameResult& result) override {
        for (const Track& track : result.tracks) appendRow(result, track);
    }

    void appendRow(const FrameResult& result, const Track& track) {
        char* out = file.space();
        auto label = labels_.begin();
        const auto next = [&] { return putText(out, *label++); };
        out = putInteger(next(), result.frame);
        out = putSeconds(next(), result.time);
        out = putInteger(next(), track.id);
        out = putDecimal<3>(next(), track.center.x, syntax_.missing);
        out = putDecimal<3>(next(), track.center.y, syntax_.missing);
        out = putInteger(next(), track.area);
        for (const int side : {track.box.left, track.box.top, track.box.width, track.box.height}) {
            out = putInteger(next(), side);
        }
        out = putDecimal<4>(next(), track.ellipse.angle, syntax_.missing);
        for (const double value :
             {track.ellipse.major, track.ellipse.minor, track.velocity.x, track.velocity.y}) {
            out = putDecimal<3>(next(), value, syntax_.missing);
        }
        out = putSeconds(next(), track.age);
        out = putText(putText(putText(next(), syntax_.quote), spellingOf(track.state)), syntax_.quote);
        if (syntax_.moreFields) {
            out = putDecimal<4>(next(), track.heading, syntax_.missing);
            out = putDecimal<3>(next(), track.meanLuma, syntax_.missing);
        }
        for (const Space space : extras.spaces()) {
            const Vec2 place = extras.position(space, track.center);
            const Vec2 velocity = extras.velocity(space, track.center, track.velocity);
            for (const double value : {place.x, place.y, velocity.x, velocity.y}) {
                out = putCalibrated(next(), value, syntax_.missing);
            }
        }
        file.advance(putText(out, syntax_.end));
    }

    RowSyntax syntax_;
    std::vector<std::string> labels_;
};

// MOTChallenge counts frames and pixels from 1, and marks a position that it lacks with -1.
class MotRows final : public FileWriter {
public:
    using FileWriter::FileWriter;

private:
    void append(const FrameResult& result) override {
        const bool hasScale = !extras.spaces().empty() && extras.spaces().back() == Space::world;
        for (const Track& track : result.tracks) {
            const Box& box = track.box;
            char* out = putInteger(file.space(), result.frame + 1);
            for (const std::int64_t value : {track.id, box.left + std::int64_t{1}, box.top + std::int64_t{1},
                                             std::int64_t{box.width}, std::int64_t{box.height}}) {
                out = putInteger(putText(out, ","), value);
            }
            if (!hasScale) {
                file.advance(putText(out, ",1,-1,-1,-1\n"));
                continue;
            }
            const Vec2 place = extras.position(Space::world, track.center);
            out = putCalibrated(putText(out, ",1,"), place.x, "-1");
            out = putCalibrated(putText(out, ","), place.y, "-1");
            file.advance(putText(out, ",0\n"));
        }
    }
};

}  // namespace

std::unique_ptr<FrameWriter> openBlobsCsv(const OutputTarget& target) {
    return std::make_unique<BlobRows>(target, csvRows);
}

std::unique_ptr<FrameWriter> openBlobsJsonLines(const OutputTarget& target) {
    return std::make_unique<BlobRows>(target, jsonRows);
}

std::unique_ptr<FrameWriter> openBlobsMot(const OutputTarget& target) {
    return std::make_unique<MotRows>(target);
}

}  // namespace blobscope
