#include <array>
#include <cstring>

#include "output/file_writer.hpp"
#include "output/number_text.hpp"

namespace blobscope {
namespace {

// Text that many lines share. It is copied whole, since a copy of fixed size takes a few instructions.
template <std::size_t Capacity>
struct SharedText {
    std::array<char, Capacity> letters{};
    std::size_t length = 0;

    void endAt(const char* end) { length = end - letters.data(); }

    char* put(char* out) const {
        std::memcpy(out, letters.data(), Capacity);
        return out + length;
    }
};

class PointsCsv final : public FileWriter {
public:
    explicit PointsCsv(const OutputTarget& target) : FileWriter(target) {
        file.write("frame,time,x,y,id");
        for (const std::string& name : extras.names({"x", "y"})) file.write("," + name);
        file.write("\n");
        file.endFrame();
    }

private:
    void append(const FrameResult& result) override {
        spellCoordinates(result.size);
        SharedText<2 * longestNumber> stamp;
        char* const time = putText(putInteger(stamp.letters.data(), result.frame), ",");
        stamp.endAt(putText(putSeconds(time, result.time), ","));

        const bool calibrated = !extras.spaces().empty();
        for (const Run& run : result.confirmedPoints()) {
            SharedText<2 * longestNumber> rest;
            rest.endAt(putInteger(coordinates_[run.y].put(rest.letters.data()), result.idOf(run)));
            for (std::uint32_t x = run.x; x < run.x + run.length; ++x) {
                char* out = rest.put(coordinates_[x].put(stamp.put(file.space())));
                if (calibrated) out = putExtras(out, {static_cast<double>(x), static_cast<double>(run.y)});
                file.advance(putText(out, "\n"));
            }
        }
    }

    void spellCoordinates(Size size) {
        for (int value = static_cast<int>(coordinates_.size()); value < std::max(size.width, size.height);
             ++value) {
            auto& text = coordinates_.emplace_back();
            text.endAt(putText(putDecimal<2>(text.letters.data(), value), ","));
        }
    }

    char* putExtras(char* out, Vec2 pixels) const {
        for (const Space space : extras.spaces()) {
            const Vec2 place = extras.position(space, pixels);
            out = putCalibrated(putText(out, ","), place.x);
            out = putCalibrated(putText(out, ","), place.y);
        }
        return out;
    }

    std::vector<SharedText<longestNumber>> coordinates_;  // "0.00,", "1.00,", ...
};

}  // namespace

std::unique_ptr<FrameWriter> openPointsCsv(const OutputTarget& target) {
    return std::make_unique<PointsCsv>(target);
}

}  // namespace blobscope
