#include <bit>

#include "core/error.hpp"
#include "output/file_writer.hpp"

namespace blobscope {
namespace {

static_assert(std::endian::native == std::endian::little);

// Everything is a double: PLY has no 64-bit integers, and a float loses the frame after a few days.
class PointsPly final : public FileWriter {
public:
    explicit PointsPly(const OutputTarget& target) : FileWriter(target) {
        for (const std::string& name : extras.names({"x", "y"})) properties_.push_back(name);
        headerSize_ = header(0).size();
        file.write(header(0));
        file.endFrame();
    }

    // After a failure, the count is that of the frames which were kept.
    ~PointsPly() override {
        try {
            if (!finished_) updateCount();
        } catch (const Error&) {
            return;  // the first failure has been reported
        }
    }

    void flush() override {
        file.flush();
        updateCount();
    }

    void finish() override {
        flush();
        finished_ = true;
        file.close();
    }

private:
    void append(const FrameResult& result) override {
        for (const Run& run : result.confirmedPoints()) {
            for (std::uint32_t x = run.x; x < run.x + run.length; ++x) {
                const Vec2 pixels{static_cast<double>(x), static_cast<double>(run.y)};
                file.writeBinary(pixels);
                file.writeBinary(toSeconds(result.time));
                file.writeBinary(static_cast<double>(result.idOf(run)));
                for (const Space space : extras.spaces()) file.writeBinary(extras.position(space, pixels));
            }
        }
    }

    void updateCount() {
        if (file.size() < headerSize_) return;
        file.rewriteStart(header((file.size() - headerSize_) / (properties_.size() * sizeof(double))));
    }

    // The comment gives way as the count grows, so that the length stays.
    std::string header(std::uint64_t count) const {
        constexpr std::size_t countDigits = 20;
        std::string text = fmt::format(
            "ply\nformat binary_little_endian 1.0\ncomment x and y are pixels, z is seconds{}\nelement "
            "vertex {}\n",
            std::string(countDigits - std::to_string(count).size(), ' '), count);
        for (const std::string& name : properties_) text += fmt::format("property double {}\n", name);
        return text + "end_header\n";
    }

    std::vector<std::string> properties_{"x", "y", "z", "id"};
    std::size_t headerSize_ = 0;
    bool finished_ = false;
};

}  // namespace

std::unique_ptr<FrameWriter> openPointsPly(const OutputTarget& target) {
    return std::make_unique<PointsPly>(target);
}

}  // namespace blobscope
