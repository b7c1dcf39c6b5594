#include "cli/output_plan.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "core/files.hpp"
#include "media/address.hpp"
#include "media/source.hpp"
#include "render/video_output.hpp"

namespace blobscope {
namespace {

constexpr std::string_view namePlaceholder = "{name}";

// A file's name without its ending, or a folder's name.
std::string nameOfSource(const std::string& source) {
    if (source == "-") return "stdin";
    std::filesystem::path path = withoutPassword(source);
    std::error_code ignored;
    if (!is_directory(path, ignored)) return path.stem().string();
    return canonical(path, ignored).filename().string();
}

void fillIn(std::string& path, const std::string& name) {
    for (std::size_t at = 0; (at = path.find(namePlaceholder, at)) != std::string::npos; at += name.size()) {
        path.replace(at, namePlaceholder.size(), name);
    }
}

auto resultFiles(const OutputPlan& plan) {
    return std::array{std::pair{Content::points, &plan.points}, std::pair{Content::blobs, &plan.blobs},
                      std::pair{Content::outlines, &plan.outlines}};
}

}  // namespace

OutputPlan OutputPlan::forSource(const std::string& source) const {
    const std::string name = nameOfSource(source);
    OutputPlan plan = *this;
    for (auto* list : {&plan.points, &plan.blobs, &plan.outlines}) {
        for (std::string& path : *list) fillIn(path, name);
    }
    for (auto* path : {&plan.recording, &plan.video, &plan.stats, &plan.screenshot}) {
        if (*path) fillIn(**path, name);
    }
    return plan;
}

std::vector<std::string> OutputPlan::paths() const {
    std::vector<std::string> all;
    for (const auto* list : {&points, &blobs, &outlines}) all.insert(all.end(), list->begin(), list->end());
    for (const auto* path : {&recording, &video, &stats, &screenshot}) {
        if (*path) all.push_back(**path);
    }
    return all;
}

void OutputPlan::checkUsage(const std::vector<std::string>& sources) const {
    for (const auto& [content, list] : resultFiles(*this)) {
        for (const std::string& path : *list) checkOutputFormat(content, path);
    }
    if (recording) checkOutputFormat(Content::recording, *recording);
    if (video) checkVideoFormat(*video);
    if (screenshot && endingOf(*screenshot) != ".png")
        throw UsageError("--screenshot needs a name that ends in .png");
    if (stats && *stats != "-" && endingOf(*stats) != ".json") {
        throw UsageError("--stats needs a name that ends in .json, or - for standard output");
    }

    std::set<std::filesystem::path> taken;
    for (const std::string& source : sources) {
        for (const std::string& path : forSource(source).paths()) {
            if (path.empty()) throw UsageError("an output has an empty name");
            std::error_code ignored;
            const std::filesystem::path place =
                std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
            if (path == "/dev/null" || place.empty() || taken.insert(place).second) continue;
            throw UsageError("two outputs would both go to {}; {}", path == "-" ? "standard output" : path,
                             sources.size() > 1
                                 ? "put {name} in each path, and give sources whose names differ"
                                 : "give each its own path");
        }
    }
}

ClaimedOutputs OutputPlan::claim(const std::string& source, const InputFiles& inputs) const {
    for (const std::string& path : paths()) {
        const std::string pattern = std::filesystem::path(path).parent_path();
        std::string folder = pattern;
        fillIn(folder, nameOfSource(source));
        std::error_code reportedByTheClaim;
        if (folder != pattern) std::filesystem::create_directories(folder, reportedByTheClaim);
    }

    const OutputPlan plan = forSource(source);
    std::error_code ignored;
    if (plan.screenshot && equivalent(std::filesystem::absolute(*plan.screenshot).parent_path(),
                                      localPath(source).value_or(""), ignored)) {
        throw Error("{} would become one of the source's images; choose another folder", *plan.screenshot);
    }
    ClaimedOutputs claimed;
    for (const auto& [content, list] : resultFiles(plan)) {
        for (const std::string& path : *list)
            claimed.files.push_back(claimFileOutput(content, path, overwrite, inputs));
    }
    if (plan.recording)
        claimed.recording = claimFileOutput(Content::recording, *plan.recording, overwrite, inputs);
    if (plan.video) claimed.files.push_back(claimVideoOutput(*plan.video, overwrite, inputs));
    if (plan.stats) claimed.stats = std::make_shared<OutputClaim>(*plan.stats, overwrite, inputs);
    if (plan.screenshot)
        claimed.screenshot = std::make_unique<OutputClaim>(*plan.screenshot, overwrite, inputs);
    return claimed;
}

}  // namespace blobscope
