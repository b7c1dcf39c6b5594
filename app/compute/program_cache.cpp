#include "compute/program_cache.hpp"

#include <spdlog/spdlog.h>

#include <optional>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace blobscope {
namespace {

constexpr std::size_t largestBinary = std::size_t{64} << 20;
constexpr std::size_t checksumLength = 16;

// A cached file starts with this, because drivers crash on a damaged binary.
std::string checksumOf(std::string_view binary) {
    return fmt::format("{:016x}", std::hash<std::string_view>{}(binary));
}

std::optional<cl::Program> loadBinary(const cl::Context& context, const cl::Device& device,
                                      const std::filesystem::path& path, const std::string& options) {
    try {
        const std::string file = readFile(path, largestBinary);
        const std::string_view binary = std::string_view(file).substr(checksumLength);
        if (!file.starts_with(checksumOf(binary))) return std::nullopt;
        const cl::Program program(
            context, {device},
            cl::Program::Binaries{std::vector<unsigned char>(binary.begin(), binary.end())});
        program.build(options.c_str());
        return program;
    } catch (const std::exception& error) {
        spdlog::debug("no cached kernels: {}", error.what());
        return std::nullopt;
    }
}

// A cache that cannot be written only costs time at the next start.
void storeBinary(const cl::Program& program, const std::filesystem::path& path) {
    try {
        std::filesystem::create_directories(path.parent_path());
        const std::vector<unsigned char> bytes = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
        const std::string binary(bytes.begin(), bytes.end());
        writeFileAtomically(path, checksumOf(binary) + binary);
    } catch (const std::exception& error) {
        spdlog::debug("kernels not cached: {}", error.what());
    }
}

std::string_view firstComplaint(std::string_view log) {
    for (const std::string_view line : split(log, "\n")) {
        if (line.find("error") != std::string_view::npos) return line;
    }
    return "no reason given";
}

cl::Program compileSource(const cl::Context& context, const cl::Device& device, const std::string& source,
                          const std::string& options) {
    cl::Program program(context, source);
    try {
        program.build(options.c_str());
    } catch (const cl::BuildError&) {
        const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device);
        spdlog::debug("build log:\n{}", log);
        throw Error("{} cannot build the kernels ({}); update its driver, or use another --device",
                    device.getInfo<CL_DEVICE_NAME>(), firstComplaint(log));
    }
    return program;
}

}  // namespace

ProgramCache::ProgramCache(cl::Context context, cl::Device device)
    : context_(std::move(context)),
      device_(std::move(device)),
      driver_(device_.getInfo<CL_DEVICE_NAME>() + device_.getInfo<CL_DEVICE_VERSION>() +
              device_.getInfo<CL_DRIVER_VERSION>()) {}

cl::Program ProgramCache::get(const std::string& source, const std::string& options) {
    const std::size_t key = std::hash<std::string>{}(driver_ + options + source);
    const std::lock_guard lock(mutex_);
    if (const auto found = built_.find(key); found != built_.end()) return found->second;

    const std::filesystem::path path = cacheFolder() / "kernels" / fmt::format("{:016x}.bin", key);
    std::optional<cl::Program> program = loadBinary(context_, device_, path, options);
    if (!program) {
        program = compileSource(context_, device_, source, options);
        storeBinary(*program, path);
    }
    return built_[key] = *program;
}

}  // namespace blobscope
