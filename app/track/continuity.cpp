// Goal: the odds that what comes out of a crossing or a gap is what went in, with no scale built in.
// Method: cut artificial gaps of several lengths into the paths, and measure how far place, velocity and
// each trait change over them. A trait then counts as far as subjects differ in it by more than that. So
// colour decides for people, and size and heading for fish.

#include "track/continuity.hpp"

#include "track/step_density.hpp"

namespace blobscope {
namespace {

constexpr std::size_t pairsAtOnce = 48;  // for each length of gap
constexpr std::size_t fewestPairs = 6;
constexpr std::size_t enoughSnapshots = 6;
constexpr double medianOfSquare = 0.455;  // of a standard normal value
constexpr double medianOfTwoSquares = 1.386;

// A velocity is measured over this many frames, or until the subject has gone this many sizes.
constexpr double velocityFrames = 4;
constexpr double velocitySizes = 1;

// Variances over real gaps, which come where subjects meet and turn, against those over artificial ones.
constexpr double placeDoubt = 1.5;
constexpr double poseDoubt = 2;
constexpr double velocityDoubt = 1.3;
constexpr double lookDoubt = 0.8;
constexpr double fewSnapshots = 1.6;       // on a side of a gap, at which that grows by 1
constexpr double leastChange = 0.005;      // of the variance between subjects
constexpr double centerError = 0.1;        // sizes, and share of the way foretold
constexpr double fittedCenterError = 0.6;  // sizes

constexpr double leastDartSizes = 0.5;
constexpr double dartVariances = 12;   // beyond which a step counts as a dart
constexpr double lostDartShare = 0.3;  // of the darts that the linker saw lost subjects make
constexpr double rivalDistance = 2.5;  // lengths of a dart, within which no other subject should be
constexpr double mostDartChance = 0.5;
constexpr double anyBearingChance = 0.05;

// Traits go together, so each counts for less than an independent one would.
constexpr double lookWeight = 0.8;
constexpr double poseWeight = 0.5;
constexpr double velocityWeight = 0.9;

// The snapshots come nearest first.
std::optional<Verge> vergeOf(std::span<const Snapshot> snapshots) {
    if (snapshots.empty()) return std::nullopt;
    const Snapshot& nearest = snapshots.front();
    Verge verge{.clock = nearest.clock,
                .place = {nearest.x, nearest.y},
                .snapshots = static_cast<double>(snapshots.size())};
    for (const Snapshot& other : snapshots.subspan(1)) {
        const double frames = other.clock - nearest.clock;
        if (std::abs(frames) > (verge.velocity ? 1 : 2) * velocityFrames || frames == 0) break;
        const Vec2 way = Vec2{other.x, other.y} - verge.place;
        verge.velocity = way * (1 / frames);
        if (lengthOf(way) > velocitySizes * std::exp(nearest.look[0])) break;
    }
    std::array<float, Path::rememberedSnapshots> values{};
    for (std::size_t trait = 0; trait < Snapshot::lookTraits; ++trait) {
        for (std::size_t i = 0; i < snapshots.size(); ++i) values[i] = snapshots[i].look[trait];
        std::nth_element(values.begin(), values.begin() + snapshots.size() / 2,
                         values.begin() + snapshots.size());
        verge.traits[trait] = values[snapshots.size() / 2];
    }
    std::ranges::copy(nearest.pose, verge.traits.begin() + Snapshot::lookTraits);
    verge.size = std::exp(verge.traits[0]);
    return verge;
}

// From this frame on, backwards or forwards.
std::optional<Verge> vergeAlong(const Path& path, std::int64_t frame, int direction,
                                const HeldFrames& frames) {
    std::array<Snapshot, Path::rememberedSnapshots> snapshots;
    std::size_t count = 0;
    for (; path.has(frame) && count < snapshots.size(); frame += direction) {
        const Sighting& row = path.at(frame);
        // Beyond the next crossing it may be another subject.
        if (row.state == TrackState::merged && count >= enoughSnapshots) break;
        if (row.state == TrackState::seen) snapshots[count++] = snapshotOf(row, frames[frame]);
    }
    if (direction < 0 && frame < path.start) {
        for (auto past = path.past.rbegin(); past != path.past.rend() && count < snapshots.size(); ++past)
            snapshots[count++] = *past;
    }
    return vergeOf({snapshots.data(), count});
}

Vec2 coastingOf(const Verge& before, const Verge& after) {
    const Vec2 first = before.velocity.value_or(after.velocity.value_or(Vec2()));
    return (first + after.velocity.value_or(first)) * ((after.clock - before.clock) / 2);
}

double squaredLength(Vec2 vector) {
    return dot(vector, vector);
}

// The log odds of a difference under a narrow and a wide Student's t with four degrees of freedom.
double logOdds(double squaredDifference, double narrow, double wide, double dimensions) {
    if (narrow <= 0 || wide <= narrow) return 0;
    return dimensions / 2 * std::log(wide / narrow) +
           (2 + dimensions / 2) * std::log((4 + squaredDifference / wide) / (4 + squaredDifference / narrow));
}

}  // namespace

std::optional<Verge> vergeBefore(const Path& path, std::int64_t frame, const HeldFrames& frames) {
    return vergeAlong(path, path.seenBefore(frame), -1, frames);
}

std::optional<Verge> vergeFrom(const Path& path, std::int64_t frame, const HeldFrames& frames) {
    return vergeAlong(path, path.seenFrom(frame), 1, frames);
}

void Continuity::learn(std::span<const Path> paths, const HeldFrames& frames, double lostDartChance) {
    lostDartChance_ = lostDartChance;
    std::vector<std::size_t> rowsBefore{0};
    for (const Path& path : paths) rowsBefore.push_back(rowsBefore.back() + path.rows.size());
    if (rowsBefore.back() == 0) return;
    const double subjects = static_cast<double>(rowsBefore.back()) / static_cast<double>(frames.size());
    rivals_ = squared(rivalDistance) * std::max(subjects - 1, 0.0) / frames.pictureSize().area();
    for (std::size_t length = 0; length < gaps.size(); ++length) {
        std::vector<Pair>& pairs = pairs_[length];
        const std::size_t wanted = std::max(pairs.size() + pairsAtOnce, kept);
        for (std::size_t attempt = 0; attempt < 2 * kept && pairs.size() < wanted; ++attempt) {
            // The golden ratio spreads the draws evenly.
            const std::size_t row = std::uint64_t{draws_ += 0x9E3779B9} * rowsBefore.back() >> 32;
            const auto index = std::ranges::upper_bound(rowsBefore, row) - rowsBefore.begin() - 1;
            const Path& path = paths[index];
            const std::int64_t from = path.start + static_cast<std::int64_t>(row - rowsBefore[index]);
            const std::int64_t to = from + static_cast<std::int64_t>(gaps[length]);
            if (!path.isSeen(from) || !path.isSeen(to)) continue;
            const std::optional<Verge> before = vergeBefore(path, from + 1, frames);
            const std::optional<Verge> after = vergeFrom(path, to, frames);
            if (before && after && before->velocity && after->velocity) pairs.push_back({*before, *after});
        }
        if (pairs.size() > kept) pairs.erase(pairs.begin(), pairs.end() - kept);
        if (pairs.size() >= fewestPairs) {
            changes_[length] = changeOf(pairs);
        } else if (length > 0) {
            changes_[length] = changes_[length - 1];
            changes_[length].place *= squared(gaps[length] / gaps[length - 1]);
        }
    }
    learnVariety();
}

Continuity::Change Continuity::changeOf(std::span<const Pair> pairs) {
    const auto median = [&](auto measure) {
        Recent<kept> values;
        for (const auto& [before, after] : pairs) values.add(measure(before, after));
        return values.quantile(0.5);
    };
    double foretold = 0;
    double squares = 1e-9;
    for (const auto& [before, after] : pairs) {
        foretold += dot(after.place - before.place, coastingOf(before, after));
        squares += squaredLength(coastingOf(before, after));
    }
    Change change{.coasting = std::clamp(foretold / squares, 0.0, 1.0)};
    change.place =
        median([&](const Verge& before, const Verge& after) {
            return squaredLength(after.place - before.place - coastingOf(before, after) * change.coasting);
        }) /
        medianOfTwoSquares;
    double darts = 0;
    double logLengths = 0;
    for (const auto& [before, after] : pairs) {
        const double miss =
            squaredLength(after.place - before.place - coastingOf(before, after) * change.coasting);
        if (miss < dartVariances * (change.place + squared(centerError * before.size))) continue;
        ++darts;
        logLengths += std::log(miss) / 2;
    }
    change.dartChance = darts / static_cast<double>(pairs.size());
    change.dartLength = darts > 0 ? std::exp(logLengths / darts) : 0;
    change.velocity =
        median([](const Verge& before, const Verge& after) {
            return squaredLength(after.velocity.value_or(Vec2()) - before.velocity.value_or(Vec2()));
        }) /
        medianOfTwoSquares;
    for (std::size_t trait = 0; trait < Verge::traitCount; ++trait) {
        change.traits[trait] = median([&](const Verge& before, const Verge& after) {
                                   return squared(after.traits[trait] - before.traits[trait]);
                               }) /
                               medianOfSquare;
    }
    return change;
}

void Continuity::learnVariety() {
    const std::vector<Pair>& pairs = pairs_.front();
    variety_ = {};
    const auto count = static_cast<double>(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const Verge& one = pairs[i].before;
        const Verge& other = pairs[(i * 7 + 3) % pairs.size()].after;  // any other draw
        variety_.velocity +=
            squaredLength(one.velocity.value_or(Vec2()) - other.velocity.value_or(Vec2())) / 2 / count;
        for (std::size_t trait = 0; trait < Verge::traitCount; ++trait)
            variety_.traits[trait] += squared(one.traits[trait] - other.traits[trait]) / count;
    }
}

Continuity::Change Continuity::changeOver(double gap) const {
    const double position = std::log(std::max(gap, 1.0)) / std::log(gaps[1]);
    const auto lower = std::min(static_cast<std::size_t>(position), gaps.size() - 2);
    const Change& a = changes_[lower];
    const Change& b = changes_[lower + 1];
    const double share = std::min(position - static_cast<double>(lower), 1.0);
    const auto between = [&](double low, double high) { return std::lerp(low, high, share); };
    // The variance of place grows as a power of the gap, and beyond the longest as in a random walk.
    const double growth = std::clamp(b.place / (a.place + 1e-9), 1.0, std::pow(gaps[1], 3));
    Change change{.coasting = between(a.coasting, b.coasting) * std::min(gaps.back() / gap, 1.0),
                  .place = a.place * std::pow(growth, share) * std::max(gap / gaps.back(), 1.0),
                  .dartChance = between(a.dartChance, b.dartChance),
                  .dartLength = between(a.dartLength, b.dartLength),
                  .velocity = between(a.velocity, b.velocity)};
    std::ranges::transform(a.traits, b.traits, change.traits.begin(), between);
    return change;
}

double Continuity::travel(const Verge& before, const Verge& after) const {
    const double gap = after.clock - before.clock;
    const Change change = changeOver(gap);
    const Vec2 coasting = coastingOf(before, after) * change.coasting;
    double variance =
        placeDoubt * change.place +
        squared(centerError) * (squared(std::min(before.size, after.size)) + squaredLength(coasting));
    if (!before.velocity || !after.velocity)
        variance += variety_.velocity * squared(gap * change.coasting / 2);
    const Darts darts{std::max(leastDartSizes * before.size + std::sqrt(variance), change.dartLength),
                      lostDartShare * lostDartChance_ + change.dartChance, rivals_};
    return std::log(
        stepDensity(squaredLength(after.place - before.place - coasting), variance, darts).total());
}

double Continuity::jump(double distance, double gap, double size) const {
    const Change change = changeOver(gap);
    const double variance = placeDoubt * change.place + squared(fittedCenterError * size);
    const Darts darts{change.dartLength, change.dartChance, rivals_};
    return std::log(stepDensity(squared(std::max(distance - size, 0.0)), variance, darts).total() /
                    stepDensity(0, variance, darts).total());
}

double Continuity::likeness(const Verge& before, const Verge& after) const {
    const Change change = changeOver(after.clock - before.clock);
    const auto compare = [&](std::size_t first, std::size_t end, double doubt) {
        double sum = 0;
        for (std::size_t trait = first; trait < end; ++trait) {
            const double own = doubt * (change.traits[trait] + leastChange * variety_.traits[trait]);
            sum += logOdds(squared(after.traits[trait] - before.traits[trait]), own,
                           variety_.traits[trait] + own / 2, 1);
        }
        return sum;
    };
    const double doubt = lookDoubt + fewSnapshots / before.snapshots + fewSnapshots / after.snapshots;
    const double look = lookWeight * compare(0, Snapshot::lookTraits, doubt);
    double bearing = poseWeight * compare(Snapshot::lookTraits, Verge::traitCount, poseDoubt);
    if (before.velocity && after.velocity) {
        const double own = velocityDoubt * change.velocity + leastChange * variety_.velocity;
        bearing += velocityWeight *
                   logOdds(squaredLength(*after.velocity - *before.velocity), own, variety_.velocity, 2);
    }
    // One that darts or bounces may be going any way.
    const double turned = anyBearingChance + std::min(change.dartChance, mostDartChance);
    return look + std::log(turned + (1 - turned) * std::exp(bearing));
}

}  // namespace blobscope
