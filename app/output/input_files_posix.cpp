#include <sys/stat.h>
#include <unistd.h>

#include "output/input_files.hpp"
#include "output/paths.hpp"

namespace blobscope {

InputFiles::InputFiles(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        struct stat status {};
        if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) == 0)
            identities_.emplace(status.st_dev, status.st_ino);
    }
}

void InputFiles::protectFrom(const std::string& output) const {
    struct stat status {};
    // A terminal or a socket is both ends without harm.
    const bool atRisk = isStandardOutput(output)
                            ? fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode)
                            : stat(output.c_str(), &status) == 0 && !isNullDevice(output);
    if (atRisk && identities_.contains({status.st_dev, status.st_ino}))
        throw Error("{} is an input, which is never replaced; choose another name for the output", output);
}

}  // namespace blobscope
