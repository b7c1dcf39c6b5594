#include "cli/exit_status.hpp"

#include <spdlog/spdlog.h>

#include "compute/failure.hpp"
#include "core/error.hpp"

namespace blobscope {

int reportException() {
    try {
        throw;
    } catch (const UsageError& error) {
        spdlog::error("{}", error.what());
        return exitWrongUsage;
    } catch (const cl::Error& error) {
        spdlog::error("{}", describe(error));
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
    }
    return exitFailed;
}

}  // namespace blobscope
