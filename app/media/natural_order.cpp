// Goal: the order, and the gaps, that whoever named the files had in mind.
// Method: a name is a row of texts and numbers. Whether "1.10" is one number or two, and whether "_-1" is
// negative, cannot be told from one name, so the folder as a whole decides.
#include "media/natural_order.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <string>

#include "core/text.hpp"

namespace blobscope {
namespace {

struct NamePart {
    std::string text;  // what comes before the number
    double number = 0;

    bool operator==(const NamePart&) const = default;
    bool operator<(const NamePart& other) const {
        // Digits sort between punctuation and letters, as they do in plain text.
        return std::pair(text + '0', number) < std::pair(other.text + '0', other.number);
    }
};

using NameParts = std::vector<NamePart>;

std::vector<std::string> stemsOf(const std::vector<std::filesystem::path>& files) {
    std::vector<std::string> stems(files.size());
    std::ranges::transform(files, stems.begin(),
                           [](const auto& file) { return toLower(file.stem().string()); });
    return stems;
}

// Decimals are written at one width, or without needless zeros. So 1.9 beside 1.10 counts on, as dates do.
bool hasDecimals(const std::vector<std::string>& stems) {
    static const std::regex dotted(R"(\d[.,](\d+)([.,]\d)?)");
    std::size_t shortest = SIZE_MAX;
    std::size_t longestWithZero = 0;
    for (const std::string& stem : stems) {
        std::smatch match;
        if (!std::regex_search(stem, match, dotted)) continue;
        if (match[2].matched) return false;
        const std::string fraction = match[1];
        shortest = std::min(shortest, fraction.size());
        if (fraction.ends_with('0')) longestWithZero = std::max(longestWithZero, fraction.size());
    }
    return longestWithZero <= shortest;
}

// A dash that every name has only separates.
bool hasSigns(const std::vector<std::string>& stems) {
    static const std::regex minus(R"((^|[_= ])-\d)");
    return !std::ranges::all_of(stems,
                                [](const std::string& stem) { return std::regex_search(stem, minus); });
}

std::vector<NameParts> readNames(const std::vector<std::filesystem::path>& files) {
    const std::vector<std::string> stems = stemsOf(files);
    // A double holds 15 digits, so a longer number goes on in the next part.
    const std::regex number(hasDecimals(stems) ? R"(\d{1,15}([.,]\d+)?)" : R"(\d{1,15})");
    const bool signs = hasSigns(stems);
    std::vector<NameParts> names;
    for (std::string rest : stems) {
        NameParts& parts = names.emplace_back();
        for (std::smatch match; std::regex_search(rest, match, number); rest = match.suffix()) {
            std::string digits = match.str();
            std::ranges::replace(digits, ',', '.');
            NamePart part{match.prefix(), parseNumber(digits).value_or(0)};
            const std::string& text = part.text;
            if (signs && ((text == "-" && parts.empty()) || text.ends_with("_-") || text.ends_with("=-") ||
                          text.ends_with(" -"))) {
                part = {text.substr(0, text.size() - 1), -part.number};
            }
            parts.push_back(part);
        }
        if (!rest.empty()) parts.push_back({rest, -HUGE_VAL});
    }
    return names;
}

// The one number in which the names differ. Empty if they differ in more.
std::vector<double> counterOf(const std::vector<NameParts>& names) {
    const NameParts& first = names.front();
    const auto place =
        static_cast<std::size_t>(std::ranges::mismatch(first, names.back()).in1 - first.begin());
    std::vector<double> counter;
    for (NameParts name : names) {
        if (place >= std::min(name.size(), first.size())) return {};
        counter.push_back(std::exchange(name[place].number, first[place].number));
        if (name != first) return {};
    }
    return counter;
}

// Times and dates, such as 125959 or 20240131, leap wherever a pair of digits starts again.
bool leapsLikeClock(std::vector<double> counter, std::size_t after) {
    const auto lastPair = [](double number) { return std::fmod(number, 100); };
    while (counter.back() >= 100 && std::ranges::all_of(counter, [&](double number) {
               return lastPair(number) == lastPair(counter[0]);
           })) {
        for (double& number : counter) number = std::floor(number / 100);
    }
    return std::ranges::all_of(counter, [&](double number) { return lastPair(number) < 60; }) &&
           counter[after + 1] - counter[after] > 40;
}

}  // namespace

void sortNaturally(std::vector<std::filesystem::path>& files) {
    std::ranges::sort(files);
    std::vector<NameParts> names = readNames(files);
    std::multimap<NameParts, std::filesystem::path, std::less<>> sorted;
    for (std::size_t i = 0; i < files.size(); ++i) sorted.emplace(std::move(names[i]), std::move(files[i]));
    std::ranges::transform(sorted, files.begin(), [](auto& entry) { return std::move(entry.second); });
}

std::vector<std::int64_t> missingBefore(const std::vector<std::filesystem::path>& files) {
    std::vector<std::int64_t> none(files.size());
    const std::vector<double> counter =
        files.size() < 3 ? std::vector<double>() : counterOf(readNames(files));
    double step = HUGE_VAL;
    for (std::size_t i = 1; i < counter.size(); ++i) step = std::min(step, counter[i] - counter[i - 1]);
    if (counter.empty() || !(step > 0)) return none;

    std::vector<std::int64_t> missing = none;
    std::int64_t total = 0;
    std::int64_t gaps = 0;
    for (std::size_t i = 1; i < counter.size(); ++i) {
        const double steps = (counter[i] - counter[i - 1]) / step;
        if (!(std::abs(steps - std::round(steps)) < 0.01 && steps < 1e6)) return none;
        if (steps < 1.5 || leapsLikeClock(counter, i - 1)) continue;
        missing[i] = std::llround(steps) - 1;
        total += missing[i];
        ++gaps;
    }
    // Names with more holes than that were picked, or tell a time.
    const std::int64_t count = std::ssize(files);
    const bool counts = 10 * gaps <= count || (2 * gaps < count && total <= count);
    return counts ? missing : none;
}

}  // namespace blobscope
