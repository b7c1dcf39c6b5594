#include <zip.h>

#include <bit>
#include <cerrno>
#include <deque>

#include "output/file_writer.hpp"
#include "output/paths.hpp"

namespace blobscope {
namespace {

static_assert(std::endian::native == std::endian::little);

// One array in NumPy's .npy format, in nameless space until the archive is made.
class NpyArray {
public:
    NpyArray(std::string name, std::string_view type, const OutputFile& archive)
        : name_(std::move(name)), type_(type), spool_(&archive) {
        spool_.write(header());
    }

    template <typename T>
    void add(T value) {
        spool_.writeBinary(value);
        ++count_;
    }

    std::string fileName() const { return name_ + ".npy"; }
    std::int64_t count() const { return count_; }
    std::uint64_t bytes() const { return spool_.size(); }

    std::FILE* release() {
        spool_.flush();
        spool_.rewriteStart(header());
        return spool_.releaseForReading();
    }

private:
    std::string header() const {
        // The magic, version 1.0, and the length of the text, which makes 128 bytes in all.
        constexpr std::string_view start("\x93NUMPY\x01\x00\x76\x00", 10);
        const std::string text =
            fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},)}}", type_, count_);
        return std::string(start) + fmt::format("{:<117}\n", text);
    }

    std::string name_;
    std::string_view type_;
    OutputFile spool_;
    std::int64_t count_ = 0;
};

class PointsNpz final : public FileWriter {
public:
    explicit PointsNpz(const OutputTarget& target) : FileWriter(target) {
        for (const std::string& name : extras.names({"x", "y"})) addArray(name, "<f8");
        offsets_.add(x_.count());
    }

    // An archive is all or nothing, so a failure leaves no file that looks like a result.
    ~PointsNpz() override {
        std::error_code ignored;
        if (!finished_) std::filesystem::remove(file.name(), ignored);
    }

    void finish() override {
        file.close();
        int code = 0;
        const std::filesystem::path path = std::filesystem::weakly_canonical(file.name());
        std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
            zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, &code), zip_discard);
        if (!archive) throw writeError(file.name(), errno);
        for (NpyArray& array : arrays_) store(archive.get(), array);
        if (zip_close(archive.get()) != 0) throw failureOf(archive.get());
        std::ignore = archive.release();
        finished_ = true;
    }

    FileProgress progress() const override {
        FileProgress progress{file.name()};
        for (const NpyArray& array : arrays_) progress.bytes += array.bytes();
        return progress;
    }

private:
    static constexpr std::size_t firstExtraArray = 6;

    NpyArray& addArray(const std::string& name, std::string_view type) {
        return arrays_.emplace_back(name, type, file);
    }

    void append(const FrameResult& result) override {
        for (const Run& run : result.confirmedPoints()) {
            for (std::uint32_t x = run.x; x < run.x + run.length; ++x) {
                x_.add(static_cast<std::int32_t>(x));
                y_.add<std::int32_t>(run.y);
                id_.add(result.idOf(run));
                std::size_t array = firstExtraArray;
                for (const Space space : extras.spaces()) {
                    const Vec2 place =
                        extras.position(space, {static_cast<double>(x), static_cast<double>(run.y)});
                    arrays_[array++].add(place.x);
                    arrays_[array++].add(place.y);
                }
            }
        }
        frame_.add(result.frame);
        time_.add(toSeconds(result.time));
        offsets_.add(x_.count());
    }

    void store(zip_t* archive, NpyArray& array) const {
        // 1 January 1980, so that the same points give the same bytes on any day.
        constexpr zip_uint16_t fixedDate = 0x21;
        zip_source_t* source = zip_source_filep(archive, array.release(), 0, -1);
        const zip_int64_t index = source ? zip_file_add(archive, array.fileName().c_str(), source, 0) : -1;
        if (index < 0) zip_source_free(source);
        if (index < 0 || zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) != 0 ||
            zip_file_set_dostime(archive, index, 0, fixedDate, 0) != 0 ||
            zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_DOS, 0) != 0) {
            throw failureOf(archive);
        }
    }

    Error failureOf(zip_t* archive) const {
        const int cause = zip_error_code_system(zip_get_error(archive));
        return writeError(file.name(), cause != 0 ? cause : EIO);
    }

    std::deque<NpyArray> arrays_;
    NpyArray& frame_ = addArray("frame", "<i8");
    NpyArray& time_ = addArray("time", "<f8");
    NpyArray& offsets_ = addArray("offsets", "<i8");
    NpyArray& x_ = addArray("x", "<i4");
    NpyArray& y_ = addArray("y", "<i4");
    NpyArray& id_ = addArray("id", "<i8");
    bool finished_ = false;
};

}  // namespace

std::unique_ptr<FrameWriter> openPointsNpz(const OutputTarget& target) {
    return std::make_unique<PointsNpz>(target);
}

}  // namespace blobscope
