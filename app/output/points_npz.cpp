#include <bit>
#include <cstring>

#include "output/extra_columns.hpp"
#include "output/frame_writer.hpp"
#include "output/growing_npz.hpp"

namespace blobscope {
namespace {

static_assert(std::endian::native == std::endian::little);

// Frames gather until one of these is reached. They bound what a full disk and a crash lose.
constexpr std::size_t npzBatchBytes = 32 << 10;
constexpr Time checkpointPeriod = std::chrono::milliseconds(500);

std::vector<NpyArray> pointArrays(const ExtraColumns& extras) {
    std::vector<NpyArray> arrays{{"frame", "<i8", 8}, {"time", "<f8", 8}, {"offsets", "<i8", 8},
                                 {"x", "<i4", 4},     {"y", "<i4", 4},    {"id", "<i8", 8}};
    for (const std::string& name : extras.names({"x", "y"})) arrays.push_back({name, "<f8", 8});
    return arrays;
}

class PointsNpz final : public FrameWriter {
public:
    explicit PointsNpz(const OutputTarget& target)
        : FrameWriter(target),
          extras_(*target.run.settings),
          batch_(pointArrays(extras_).size()),
          archive_(claim(), pointArrays(extras_)) {
        add(offsets, pointCount_);
    }

    // After a failure, the archive shows the frames that fitted.
    ~PointsNpz() override {
        try {
            if (!finishing_) archive_.checkpoint();
        } catch (const Error&) {
            return;  // the first failure has been reported
        }
    }

    void write(const Frame& /*picture*/, const ResultPtr& result) override {
        extras_.follow(*result);
        for (const Run& run : result->confirmedPoints()) addRun(run, result->idOf(run));
        add(frames, result->frame);
        add(times, toSeconds(result->time));
        add(offsets, pointCount_);
        if (batch_[ids].size() + batch_[frames].size() >= npzBatchBytes) appendBatch();
    }

    void flush() override {
        if (Clock::now() < checkpointDue_) return;
        checkpoint();
        checkpointDue_ = Clock::now() + checkpointPeriod;
    }

    void finish() override {
        checkpoint();
        finishing_ = true;
        archive_.finish();
    }

    FileProgress progress() const override { return {claim().name(), archive_.bytes()}; }

private:
    // In the order of pointArrays().
    enum Array : std::size_t { frames, times, offsets, xs, ys, ids, firstExtra };

    template <typename ValueAt>
    void addEach(std::size_t array, std::uint32_t count, const ValueAt& valueAt) {
        std::string& bytes = batch_[array];
        constexpr std::size_t itemBytes = sizeof(valueAt(0U));
        bytes.resize(bytes.size() + count * itemBytes);
        char* const out = bytes.data() + bytes.size() - count * itemBytes;
        for (std::uint32_t index = 0; index < count; ++index) {
            const auto value = valueAt(index);
            std::memcpy(out + index * itemBytes, &value, itemBytes);
        }
    }

    template <typename T>
    void add(std::size_t array, T value, std::uint32_t count = 1) {
        addEach(array, count, [value](std::uint32_t /*index*/) { return value; });
    }

    void addRun(const Run& run, std::int64_t id) {
        addEach(xs, run.length,
                [&](std::uint32_t index) { return static_cast<std::int32_t>(run.x + index); });
        add<std::int32_t>(ys, run.y, run.length);
        add(ids, id, run.length);
        pointCount_ += run.length;
        std::size_t array = firstExtra;
        for (const Space space : extras_.spaces()) {
            for (std::uint32_t x = run.x; x < run.x + run.length; ++x) {
                const Vec2 place =
                    extras_.position(space, {static_cast<double>(x), static_cast<double>(run.y)});
                add(array, place.x);
                add(array + 1, place.y);
            }
            array += 2;
        }
    }

    void appendBatch() {
        archive_.append(batch_);
        for (std::string& bytes : batch_) bytes.clear();
    }

    void checkpoint() {
        appendBatch();
        archive_.checkpoint();
    }

    ExtraColumns extras_;
    std::vector<std::string> batch_;  // whole frames, for each array
    GrowingNpz archive_;
    std::int64_t pointCount_ = 0;
    Clock::time_point checkpointDue_;
    bool finishing_ = false;
};

}  // namespace

std::unique_ptr<FrameWriter> openPointsNpz(const OutputTarget& target) {
    return std::make_unique<PointsNpz>(target);
}

}  // namespace blobscope
