#include "output/recording_parts.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <regex>

#include "core/files.hpp"
#include "output/database.hpp"
#include "output/paths.hpp"
#include "output/recording_format.hpp"

namespace blobscope {
namespace {

using Paths = std::vector<std::filesystem::path>;

// What a recording says of its place among others.
struct PartLabel {
    std::int64_t number = 0;  // 0 in files of release 0.1.0
    std::string startedAt;
    bool underQuota = false;
};

// Release 0.1.0 has the quota only in its settings.
constexpr std::string_view partLabelSql = R"(SELECT
    (SELECT value FROM meta WHERE key = 'part'),
    (SELECT value FROM meta WHERE key = 'started_at'),
    coalesce((SELECT value FROM meta WHERE key = 'quota_mb'),
             (SELECT CAST(substr(toml, instr(toml, 'record-quota = ') + 15) AS REAL) FROM settings
              ORDER BY frame LIMIT 1)) > 0)";

// Nothing for a file that is no recording.
std::optional<PartLabel> readPartLabel(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) return std::nullopt;
    try {
        Database database = Database::forReading(path);
        if (database.integerOf("PRAGMA application_id") != recordingApplicationId) return std::nullopt;
        Statement row = database.prepare(partLabelSql);
        row.next();
        return PartLabel{row.integer(0), std::string(row.text(1)), row.integer(2) != 0};
    } catch (const StorageError&) {
        return std::nullopt;
    }
}

template <typename Predicate>
Paths filesNamed(const std::filesystem::path& folder, const Predicate& matches) {
    Paths found;
    std::error_code reportedByTheClaim;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder.empty() ? "." : folder, reportedByTheClaim)) {
        const std::filesystem::path name = entry.path().filename();
        if (matches(name.string())) found.push_back(folder / name);
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace

std::filesystem::path partPath(const std::filesystem::path& firstPart, std::int64_t number) {
    return firstPart.parent_path() /
           fmt::format("{}_{:06}{}", firstPart.stem().string(), number, firstPart.extension().string());
}

std::optional<std::filesystem::path> firstPartOf(const std::filesystem::path& path) {
    const std::string stem = path.stem().string();
    const std::size_t separator = stem.rfind('_');
    if (separator == std::string::npos || endingOf(path) != ".blobs") return std::nullopt;
    const std::filesystem::path first =
        path.parent_path() / (stem.substr(0, separator) + path.extension().string());
    const std::int64_t number = std::strtoll(&stem[separator + 1], nullptr, 10);
    if (partPath(first, number) != path) return std::nullopt;
    const std::optional<PartLabel> label = readPartLabel(path);
    return label && label->number > 1 ? std::optional(first) : std::nullopt;
}

Paths laterPartsOf(const std::filesystem::path& firstPart) {
    const std::string prefix = firstPart.stem().string() + '_';
    Paths parts = filesNamed(firstPart.parent_path(), [&](const std::string& name) {
        return name.starts_with(prefix) &&
               name == partPath(firstPart, std::strtoll(&name[prefix.size()], nullptr, 10)).filename();
    });
    const std::optional<PartLabel> first = parts.empty() ? std::nullopt : readPartLabel(firstPart);
    std::erase_if(parts, [&](const std::filesystem::path& path) {
        const std::optional<PartLabel> label = readPartLabel(path);
        if (!label) return true;
        return label->number == 0 ? !first || first->startedAt != label->startedAt : label->number == 1;
    });
    return parts;
}

void checkLaterParts(const std::filesystem::path& firstPart, bool overwrite, const InputFiles& inputs) {
    for (const std::filesystem::path& part : laterPartsOf(firstPart)) {
        inputs.protectFrom(part);
        if (!overwrite) {
            throw OutputTaken("{} is a part of an earlier {}; choose another name, or pass --overwrite",
                              part.string(), firstPart.filename().string());
        }
        if (const int cause = obstacleToWriting(part)) throw writeError(part, cause);
    }
}

std::shared_ptr<OutputClaim> claimDatedRecording(const std::filesystem::path& folder) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    for (int copy = 1;; ++copy) {
        const std::filesystem::path path = folder / fmt::format("blobscope-{:%Y-%m-%d-%H%M%S}{}.blobs", local,
                                                                copy > 1 ? fmt::format("-{}", copy) : "");
        try {
            checkLaterParts(path, false, {});
            return std::make_shared<OutputClaim>(path, false);
        } catch (const OutputTaken&) {
            continue;
        }
    }
}

Paths datedPartsUnderQuota(const std::filesystem::path& folder) {
    const std::regex dated(R"(blobscope-\d{4}-\d\d-\d\d-\d{6}(-\d+)?(_\d{6,})?\.blobs)");
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> byAge;
    for (const auto& path :
         filesNamed(folder, [&](const std::string& name) { return regex_match(name, dated); })) {
        std::error_code ignored;
        if (wasMadeUnderQuota(path)) byAge.emplace_back(last_write_time(path, ignored), path);
    }
    std::ranges::sort(byAge);
    Paths parts;
    for (const auto& [changedAt, path] : byAge) parts.push_back(path);
    return parts;
}

bool wasMadeUnderQuota(const std::filesystem::path& path) {
    const std::optional<PartLabel> label = readPartLabel(path);
    return label && label->underQuota;
}

}  // namespace blobscope
