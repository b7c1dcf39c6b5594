#include "output/output_claim.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "output/paths.hpp"
#include "output/recording_parts.hpp"

namespace blobscope {
namespace {

namespace fs = std::filesystem;

// Unlike canonical(), it also follows a link whose file does not exist yet.
fs::path followLinks(fs::path path) {
    while (is_symlink(path)) path = path.parent_path() / read_symlink(path);
    return path;
}

// A run may last for months, so the lock on its first part stands for those that it has finished.
bool isPartOfHeldRecording(const fs::path& path) {
    const std::optional<fs::path> first = firstPartOf(path);
    return first && !PathLock::tryToHold(followLinks(*first));
}

}  // namespace

OutputClaim::OutputClaim(const std::string& path, bool overwrite, const InputFiles& inputs)
    : name_(path), overwrite_(overwrite), destination_(path), draft_(path) {
    inputs.protectFrom(path);
    if (const int cause = obstacleToWriting(path)) throw writeError(path, cause);
    if (blobscope::isStream(path)) return;
    if (fs::is_other(path)) throw Error("{} is neither a file nor a pipe; name a file", path);

    destination_ = followLinks(fs::absolute(path));
    draft_ = hiddenNameFor(destination_, ".part");
    takeLock();
    if (!overwrite && exists(fs::symlink_status(path)))
        throw OutputTaken("{}", writeError(path, EEXIST).what());
    proveRoom();
}

OutputClaim::~OutputClaim() {
    std::error_code ignored;
    if (!isStream()) fs::remove(draft_, ignored);
}

void OutputClaim::takeLock() {
    try {
        lock_ = PathLock::tryToHold(destination_);
        if (lock_ && isPartOfHeldRecording(destination_)) lock_.reset();
    } catch (const std::system_error& error) {
        throw writeError(name_, error.code().value());
    }
    if (!lock_) throw OutputTaken("another run is writing {}; wait for it, or choose another name", name_);
}

// A first frame may put no byte on the disk, and so would not show that it is full.
void OutputClaim::proveRoom() const {
    std::error_code ignored;
    fs::remove(draft_, ignored);
    const bool written = (std::ofstream(draft_) << '\n' << std::flush).good();
    const int cause = errno;
    fs::remove(draft_, ignored);
    if (!written) throw writeError(name_, cause);
}

bool OutputClaim::wouldReplace() const {
    std::error_code ignored;
    return !isStream() && exists(destination_, ignored);
}

void OutputClaim::commit() {
    if (isStream()) return;
    std::error_code failure;
    if (overwrite_ || committed_) {
        // A private result stays private.
        if (const fs::file_status old = status(destination_, failure); exists(old))
            permissions(draft_, old.permissions(), failure);
        rename(draft_, destination_, failure);
    } else {
        failure.assign(moveToNewName(draft_, destination_), std::generic_category());
    }
    if (failure) throw writeError(name_, failure.value());
    committed_ = true;
}

}  // namespace blobscope
