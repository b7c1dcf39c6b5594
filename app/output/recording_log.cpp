#include "output/recording_log.hpp"

#include <fstream>

#include "output/database.hpp"
#include "output/paths.hpp"
#include "output/recording_format.hpp"

namespace blobscope {
namespace {

std::uint64_t sizeOrZero(const std::filesystem::path& path) {
    std::error_code missing;
    const std::uintmax_t bytes = file_size(path, missing);
    return missing ? 0 : bytes;
}

// An empty log counts as none: any reader of a copy may have made it.
std::uint64_t logBytes(const std::filesystem::path& path) {
    std::error_code ignored;
    return sizeOrZero(weakly_canonical(path, ignored).string() + "-wal");
}

bool isInLogMode(const std::filesystem::path& path) {
    constexpr int writeVersionAt = 18;
    constexpr int writeAheadLog = 2;
    return std::ifstream(path, std::ios::binary).seekg(writeVersionAt).get() == writeAheadLog;
}

}  // namespace

void mendRecording(const std::filesystem::path& path) {
    if (logBytes(path) == 0 || obstacleToWriting(path) != 0) return;
    try {
        Database database = Database::forWriting(path);
        database.execute("PRAGMA busy_timeout = 0");
        if (database.integerOf("PRAGMA application_id") == recordingApplicationId)
            database.execute("PRAGMA journal_mode = OFF");
    } catch (const StorageError&) {
        return;  // it is in use, or reading it will say what is wrong
    }
}

bool lacksItsLog(const std::filesystem::path& path, Database& database) {
    // A file stays in log mode also when it is closed while a reader has it open.
    return database.integerOf("SELECT value FROM meta WHERE key = 'closed'") == 0 && logBytes(path) == 0 &&
           isInLogMode(path);
}

void removeLogOf(const std::filesystem::path& path) {
    std::error_code ignored;
    for (const char* ending : {"-wal", "-shm", "-journal"})
        std::filesystem::remove(path.string() + ending, ignored);
}

void removeRecording(const std::filesystem::path& path) {
    std::error_code failure;
    std::filesystem::remove(path, failure);
    if (failure) throw writeError(path, failure.value());
    removeLogOf(path);
}

std::uint64_t recordingBytes(const std::filesystem::path& path) {
    return sizeOrZero(path) + logBytes(path);
}

}  // namespace blobscope
