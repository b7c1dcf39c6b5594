#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace blobscope {
namespace {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

std::filesystem::path userFolder(const char* variable, const char* underHome) {
    if (const char* folder = std::getenv(variable); folder && *folder) {
        return std::filesystem::path(folder) / "blobscope";
    }
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home ? home : "/nonexistent") / underHome / "blobscope";
}

}  // namespace

std::string readFile(const std::filesystem::path& path, std::size_t limit) {
    const File file(std::fopen(path.c_str(), "rbe"));
    std::string bytes;
    std::array<char, 65536> chunk{};
    while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
        bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
        if (bytes.size() > limit) throw Error("{} is past the limit of {} KB", path.string(), limit / 1024);
    }
    if (!file || std::ferror(file.get()))
        throw Error("cannot read {}: {}", path.string(), std::strerror(errno));
    return bytes;
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code ignored;
    if (is_other(path, ignored)) {
        // A device or a pipe is written to, never replaced.
        if (std::ofstream(path, std::ios::binary) << bytes << std::flush) return;
        throw Error("cannot write {}: {}", path.string(), std::strerror(errno));
    }
    // Through a link, the file that it points to is the one to replace.
    const std::filesystem::path target = exists(path, ignored) ? canonical(path) : path;
    const std::string draft = fmt::format("{}.{}.part", target.string(), gettid());
    const File file(std::fopen(draft.c_str(), "wbe"));
    const bool written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0 &&
                         std::rename(draft.c_str(), target.c_str()) == 0;
    if (written) return;
    const int cause = errno;
    std::remove(draft.c_str());
    throw Error("cannot write {}: {}", path.string(), std::strerror(cause));
}

std::filesystem::path cacheFolder() {
    return userFolder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path stateFolder() {
    return userFolder("XDG_STATE_HOME", ".local/state");
}

std::string endingOf(const std::filesystem::path& path) {
    return toLower(path.extension().string());
}

}  // namespace blobscope
