#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/error.hpp"
#include "output/input_files.hpp"
#include "output/path_lock.hpp"

// The life of every output file, so that no result is lost to a run that does not work:
//   claim   Before the source is opened, the name is checked and locked. An old file is left alone.
//   write   The writer works on a hidden draft beside it.
//   commit  The draft takes the name in one step, and the writer goes on in it.
// A draft that was never committed is removed. A stream has nothing to lose, and is written directly.
namespace blobscope {

// The name has a file that may not be replaced, or another run holds it.
class OutputTaken : public Error {
public:
    using Error::Error;
};

// One thread at a time.
class OutputClaim {
public:
    // Throws an Error, with nothing changed, if the path is an input, is taken or cannot be written.
    OutputClaim(const std::string& path, bool overwrite, const InputFiles& inputs = {});
    OutputClaim(const OutputClaim&) = delete;
    OutputClaim& operator=(const OutputClaim&) = delete;
    ~OutputClaim();

    // As the user gave it.
    const std::string& name() const { return name_; }
    bool isStream() const { return !lock_; }
    bool isCommitted() const { return committed_; }
    bool wouldReplace() const;

    // Where the name leads, through any links.
    const std::filesystem::path& destination() const { return destination_; }
    // The destination itself for a stream.
    const std::filesystem::path& draft() const { return draft_; }

    // Later drafts, such as a tidied copy of the file, may be committed too.
    void commit();

private:
    void takeLock();
    void proveRoom() const;

    std::string name_;
    bool overwrite_;
    std::filesystem::path destination_;
    std::filesystem::path draft_;
    std::unique_ptr<PathLock> lock_;
    bool committed_ = false;
};

}  // namespace blobscope
