// Goal: the order, and the gaps, that whoever named the files had in mind.
// Method: a name is a row of texts and numbers. Whether "1.10" is one number or two, and whether "_-1" is
// negative, cannot be told from one name, so the folder as a whole decides, for each place in the names.
#include "media/natural_order.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>
#include <set>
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

// A name, cut after each run of digits and the dots between them.
struct CutName {
    std::vector<std::string> pieces;
    std::string rest;
};

CutName cutAfterNumbers(const std::string& stem) {
    static const std::regex run(R"(\d+([.,]\d+)*)");
    CutName name{.rest = stem};
    for (std::smatch match; std::regex_search(name.rest, match, run); name.rest = match.suffix())
        name.pieces.push_back(match.prefix().str() + match.str());
    return name;
}

// Whether the digits after the dots nearly fill their range as whole numbers, and lie further apart as
// decimals: .8, .9, .11, .12.
bool countsOn(const std::set<std::string>& fractions) {
    std::size_t width = 0;
    for (const std::string& fraction : fractions) {
        if (fraction.size() > 1 && fraction.starts_with('0')) return false;
        width = std::max(width, fraction.size());
    }
    const auto rangeAt = [&](std::size_t digits) {
        std::set<double> numbers;
        for (std::string fraction : fractions) {
            fraction.resize(std::max(digits, fraction.size()), '0');
            numbers.insert(parseNumber(fraction).value_or(0));
        }
        return *numbers.rbegin() - *numbers.begin() + 1;
    };
    constexpr double nearlyFull = 0.75;
    return static_cast<double>(fractions.size()) >= nearlyFull * rangeAt(0) && rangeAt(0) < rangeAt(width);
}

// Decimals are written at one width, or without needless zeros. So 1.9 beside 1.10 counts on, as dates do.
bool hasDecimals(const std::vector<CutName>& names, std::size_t place) {
    static const std::regex dotted(R"(\d[.,](\d+)([.,]\d)?)");
    std::set<std::string> fractions;
    std::size_t shortest = SIZE_MAX;
    std::size_t longestWithZero = 0;
    for (const CutName& name : names) {
        std::smatch match;
        if (place >= name.pieces.size() || !std::regex_search(name.pieces[place], match, dotted)) continue;
        if (match[2].matched) return false;
        const std::string fraction = match[1];
        shortest = std::min(shortest, fraction.size());
        if (fraction.ends_with('0')) longestWithZero = std::max(longestWithZero, fraction.size());
        fractions.insert(fraction);
    }
    return !fractions.empty() && longestWithZero <= shortest && !countsOn(fractions);
}

// A dash that every name has only separates.
bool hasSigns(const std::vector<std::string>& stems) {
    static const std::regex minus(R"((^|[_= ])-\d)");
    return !std::ranges::all_of(stems,
                                [](const std::string& stem) { return std::regex_search(stem, minus); });
}

void readPiece(std::string piece, bool decimals, bool signs, NameParts& parts) {
    // A double holds 15 digits, so a longer number goes on in the next part.
    static const std::regex decimal(R"(\d{1,15}([.,]\d+)?)");
    static const std::regex whole(R"(\d{1,15})");
    for (std::smatch match; std::regex_search(piece, match, decimals ? decimal : whole);
         piece = match.suffix()) {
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
}

std::vector<NameParts> readNames(const std::vector<std::filesystem::path>& files) {
    const std::vector<std::string> stems = stemsOf(files);
    const bool signs = hasSigns(stems);
    std::vector<CutName> cutNames(stems.size());
    std::ranges::transform(stems, cutNames.begin(), cutAfterNumbers);
    std::vector<bool> decimals;  // for each place
    std::vector<NameParts> names;
    for (const CutName& name : cutNames) {
        NameParts& parts = names.emplace_back();
        for (std::size_t place = 0; place < name.pieces.size(); ++place) {
            if (place == decimals.size()) decimals.push_back(hasDecimals(cutNames, place));
            readPiece(name.pieces[place], decimals[place], signs, parts);
        }
        if (!name.rest.empty()) parts.push_back({name.rest, -HUGE_VAL});
    }
    return names;
}

// The places of the names that differ only in their numbers, if those are most. The others are strays.
std::vector<std::size_t> seriesAmong(const std::vector<NameParts>& names) {
    std::map<std::vector<std::string>, std::vector<std::size_t>> byTexts;
    for (std::size_t i = 0; i < names.size(); ++i) {
        std::vector<std::string> texts(names[i].size());
        std::ranges::transform(names[i], texts.begin(), &NamePart::text);
        byTexts[texts].push_back(i);
    }
    for (const auto& [texts, places] : byTexts) {
        if (2 * places.size() > names.size()) return places;
    }
    return {};
}

// The numbers at one place, if they rise and the rest never falls back, as seconds do beside minutes.
std::vector<double> countAt(std::vector<NameParts> series, std::size_t place) {
    std::vector<double> counter(series.size());
    std::ranges::transform(series, counter.begin(),
                           [&](NameParts& name) { return std::exchange(name[place].number, 0); });
    const bool rises = std::ranges::adjacent_find(counter, std::greater_equal()) == counter.end();
    return rises && std::ranges::is_sorted(series, std::less()) ? counter : std::vector<double>();
}

std::vector<double> stepsOf(const std::vector<double>& counter) {
    std::vector<double> steps(counter.size() - 1);
    for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = counter[i + 1] - counter[i];
    return steps;
}

// Of the numbers that count, the most even one, since a time stamp beside it may waver. Empty if none does.
std::vector<double> counterOf(const std::vector<NameParts>& series) {
    std::vector<double> best;
    double fewestSteps = HUGE_VAL;
    for (std::size_t place = 0; place < series.front().size(); ++place) {
        std::vector<double> counter = countAt(series, place);
        if (counter.empty()) continue;
        const double steps = (counter.back() - counter.front()) / std::ranges::min(stepsOf(counter));
        if (steps >= fewestSteps) continue;
        fewestSteps = steps;
        best = std::move(counter);
    }
    return best;
}

// How many single steps each step spans. Empty if they are more uneven than rounding makes them: 33, 34, 33.
std::vector<std::int64_t> inSingleSteps(const std::vector<double>& steps) {
    constexpr double rounding = 1.07;
    const double shortest = std::ranges::min(steps);
    double longest = shortest;
    for (const double step : steps) longest = step < rounding * shortest ? std::max(longest, step) : longest;
    const double slack = 0.01 * shortest;
    std::vector<std::int64_t> spans;
    for (const double step : steps) {
        const double span = std::round(2 * step / (shortest + longest));
        if (!(span < 1e6 && step > span * shortest - slack && step < span * longest + slack)) return {};
        spans.push_back(std::llround(span));
    }
    return spans;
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
    const std::vector<NameParts> names = readNames(files);
    const std::vector<std::size_t> places = seriesAmong(names);
    if (places.size() < 3) return none;
    std::vector<NameParts> series(places.size());
    std::ranges::transform(places, series.begin(), [&](std::size_t place) { return names[place]; });
    const std::vector<double> counter = counterOf(series);
    if (counter.empty()) return none;
    const std::vector<std::int64_t> spans = inSingleSteps(stepsOf(counter));

    std::vector<std::int64_t> missing = none;
    std::int64_t total = 0;
    std::int64_t gaps = 0;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        // A stray within a gap, such as 7_edited, stands for a picture.
        const std::int64_t lacking = spans[i] - static_cast<std::int64_t>(places[i + 1] - places[i]);
        if (lacking <= 0 || leapsLikeClock(counter, i)) continue;
        missing[places[i + 1]] = lacking;
        total += lacking;
        ++gaps;
    }
    // Names with more holes than that were picked, or tell a time.
    const std::int64_t count = std::ssize(series);
    const bool counts = 10 * gaps <= count || (2 * gaps < count && total <= count);
    return counts ? missing : none;
}

}  // namespace blobscope
