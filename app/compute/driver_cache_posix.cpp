// Goal: a cache that is read-only, full or damaged costs a slower start and nothing else. Left to itself,
// PoCL offers no device if it cannot write its cache, and crashes on a damaged file in it. Method: PoCL gets
// a folder of ours, or a temporary one if that cannot be written. The checksums of its files are noted at
// exit, and a file that no longer matches is removed at the next start.
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <map>
#include <sstream>
#include <vector>

#include "compute/driver_cache.hpp"
#include "core/embedded.hpp"
#include "core/files.hpp"

namespace blobscope {
namespace {

constexpr const char* driverCacheVariable = "POCL_CACHE_DIR";

// One for each version of the kernels, so that a start checks only files that it may need.
std::filesystem::path lastingDriverFolder() {
    if (const char* chosen = std::getenv(driverCacheVariable); chosen && *chosen) return chosen;
    std::string kernels;
    for (const auto& [name, text] : embeddedFiles()) {
        if (name.starts_with("kernels/")) kernels += text;
    }
    return cacheFolder() / "pocl" / fmt::format("{:016x}", std::hash<std::string>{}(kernels));
}

// Empty if the folder can take the kernels.
std::string obstacleIn(const std::filesystem::path& folder) {
    constexpr std::uintmax_t neededBytes = 16 << 20;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) return error.message();
    if (access(folder.c_str(), W_OK | X_OK) != 0) return std::strerror(errno);
    return std::filesystem::space(folder, error).available < neededBytes ? "its disk is full" : "";
}

class DriverCache {
public:
    DriverCache() : folder_(lastingDriverFolder()) {
        if (const std::string obstacle = obstacleIn(folder_); obstacle.empty()) {
            removeDamagedFiles();
        } else {
            spdlog::warn(
                "the cache {} cannot be written ({}), so each start is slower; set XDG_CACHE_HOME to another "
                "folder",
                folder_.string(), obstacle);
            useTemporaryFolder();
        }
        setenv(driverCacheVariable, folder_.c_str(), 1);
    }

    DriverCache(const DriverCache&) = delete;
    DriverCache& operator=(const DriverCache&) = delete;

    ~DriverCache() {
        if (temporary_) {
            std::error_code ignored;
            std::filesystem::remove_all(folder_, ignored);
        } else {
            noteChecksums();
        }
    }

private:
    std::filesystem::path checksumFile() const { return folder_ / "blobscope-checksums"; }

    // Other processes add and rename files meanwhile.
    std::vector<std::string> compiledFiles() const {
        std::vector<std::string> files;
        std::error_code error;
        for (std::filesystem::recursive_directory_iterator entry(folder_, error), end; entry != end;
             entry.increment(error)) {
            const std::filesystem::path& path = entry->path();
            const bool compiled = path.extension() == ".so" || path.filename() == "program.bc";
            if (compiled && entry.depth() > 0) files.push_back(path.lexically_relative(folder_));
        }
        return files;
    }

    std::size_t checksumOf(const std::string& file) const {
        std::ostringstream bytes;
        bytes << std::ifstream(folder_ / file, std::ios::binary).rdbuf();
        return std::hash<std::string>{}(bytes.str());
    }

    void removeDamagedFiles() {
        std::map<std::string, std::size_t> noted;
        std::ifstream list(checksumFile());
        std::string name;
        for (std::size_t checksum = 0; list >> std::quoted(name) >> checksum;) noted[name] = checksum;
        // Whatever damaged the list of checksums has hardly spared the files.
        const bool listDamaged = list.is_open() && name != endMark;
        for (const std::string& file : compiledFiles()) {
            const std::size_t checksum = checksumOf(file);
            const bool empty = checksum == std::hash<std::string>{}("");
            std::error_code ignored;
            if (listDamaged || empty || (noted.contains(file) && noted[file] != checksum)) {
                std::filesystem::remove(folder_ / file, ignored);
            } else if (noted.contains(file)) {
                checksums_[file] = checksum;
            }
        }
    }

    void noteChecksums() noexcept try {
        const std::size_t known = checksums_.size();
        for (const std::string& file : compiledFiles()) {
            if (!checksums_.contains(file)) checksums_[file] = checksumOf(file);
        }
        if (checksums_.size() == known) return;
        std::ostringstream list;
        for (const auto& [file, checksum] : checksums_) list << std::quoted(file) << ' ' << checksum << '\n';
        writeFileAtomically(checksumFile(), list.str() + endMark);
    } catch (const std::exception&) {
        return;  // the next exit notes them
    }

    void useTemporaryFolder() {
        std::error_code ignored;
        for (const std::filesystem::path& parent :
             {std::filesystem::temp_directory_path(ignored), std::filesystem::path("/dev/shm")}) {
            std::string name = parent / "blobscope-XXXXXX";
            temporary_ = obstacleIn(parent).empty() && mkdtemp(name.data()) != nullptr;
            if (!temporary_) continue;
            folder_ = name;
            return;
        }
    }

    static constexpr const char* endMark = "end";

    std::filesystem::path folder_;
    bool temporary_ = false;
    std::map<std::string, std::size_t> checksums_;  // of the files that are known to be whole
};

}  // namespace

void prepareDriverCache() {
    static const DriverCache cache;
}

}  // namespace blobscope
