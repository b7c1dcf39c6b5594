// Goal: N ids on the N real subjects, whatever else is in the picture and whichever came first.
// Method: there are N seats. Each track has a merit for lasting, for moving, and for being the size of the
// seated ones that have moved. A seat whose holder is lost goes to a like track that has appeared since,
// and any seat goes to a track of clearly higher merit.

#include "track/selection.hpp"

namespace blobscope {
namespace {

constexpr double lastingFrames = 30;   // beyond which lasting says no more
constexpr double restlessRange = 0.5;  // sizes, that the centre of a still thing wanders
constexpr double travelledRange = 4;   // sizes, beyond which moving says no more
constexpr double movingMerit = 6;
constexpr double sizeMerit = 0.5;      // for each factor e of area: litter and noise are small
constexpr double areaDeviation = 0.5;  // of its logarithm, among subjects
constexpr double mostUnlikeness = 12;
constexpr double likeEnough = 3;
constexpr double clearlyBetter = 2;
constexpr std::size_t spareRivals = 8;

// From 0 for a still thing to 1.
double movingShare(const Career& career) {
    return std::clamp(
        std::log(career.range() / restlessRange + 1e-9) / std::log(travelledRange / restlessRange), 0.0, 1.0);
}

// Merit, whatever the others are like.
double promiseOf(const Career& career) {
    return std::log(std::min(career.frames(), lastingFrames)) + movingMerit * movingShare(career) +
           sizeMerit * std::log(career.area());
}

}  // namespace

void Selection::foresee(std::span<const Career> careers, int count) {
    foreseen_ = true;
    leastPromise_ = std::numeric_limits<double>::lowest();
    if (count == 0 || std::ssize(careers) < count) return;
    std::vector<double> promises(careers.size());
    std::ranges::transform(careers, promises.begin(), promiseOf);
    std::ranges::nth_element(promises, promises.begin() + count - 1, std::greater());
    leastPromise_ = promises[count - 1] - 2 * clearlyBetter;
}

double Selection::unlikeness(const Career& career) const {
    return certainty_ *
           std::min(squared((std::log(career.area()) - logArea_) / areaDeviation) / 2, mostUnlikeness);
}

double Selection::merit(const Career& career) const {
    return promiseOf(career) - unlikeness(career);
}

void Selection::followHolders(std::span<const Sighting> all, Time time) {
    for (Seat& seat : seats_) {
        const auto found = std::ranges::lower_bound(all, seat.holder.serial, {}, &Sighting::serial);
        if (found != all.end() && found->serial == seat.holder.serial) {
            seat.holder = *found;
        } else {
            seat.holder.velocity = {};
            seat.holder.hide();
        }
        if (seat.holder.evident) seat.lastEvident = time;
        seat.framesLost = seat.holder.evident ? 0 : seat.framesLost + 1;
    }
}

// The median size of the holders, weighted by how plainly each is a subject.
void Selection::learnSize() {
    std::vector<std::pair<double, double>> weights;
    double total = 0;
    double surest = 0;
    for (const Seat& seat : seats_) {
        const Career& career = seat.holder.career;
        const double sure = movingShare(career) * std::min(career.frames() / lastingFrames, 1.0);
        weights.emplace_back(career.area(), sure + 1e-3);
        total += weights.back().second;
        surest = std::max(surest, sure);
    }
    // A fresh holder knows less than the one that it took over from.
    if (seats_.empty() || surest < certainty_) return;
    certainty_ = surest;
    std::ranges::sort(weights, std::greater());
    double passed = 0;
    for (const auto& [area, weight] : weights) {
        logArea_ = std::log(area);
        if ((passed += weight) >= total / 2) break;
    }
}

// The best of those without a seat, best first.
void Selection::listRivals(std::span<const Sighting> all, std::size_t most) {
    rivals_.clear();
    for (const Sighting& sighting : all) {
        if (sighting.evident && !std::ranges::binary_search(chosen_, sighting.serial))
            rivals_.push_back({&sighting, merit(sighting.career)});
    }
    const auto better = [](const Rival& a, const Rival& b) {
        return a.merit != b.merit ? a.merit > b.merit : a.sighting < b.sighting;
    };
    most = std::min(most, rivals_.size());
    std::ranges::partial_sort(rivals_, rivals_.begin() + most, better);
    rivals_.resize(most);
}

Selection::Seat* Selection::seatFor(const Rival& rival) {
    const Sighting& sighting = *rival.sighting;
    const bool like = unlikeness(sighting.career) < likeEnough * (1 + movingShare(sighting.career));
    const bool passing = foreseen_ && sighting.career.frames() < lastingFrames;
    Seat* nearestLost = nullptr;
    Seat* worst = nullptr;
    double least = rival.merit - clearlyBetter;
    const auto distance = [&](const Seat& seat) {
        return lengthOf(seat.holder.shape.center - sighting.shape.center);
    };
    for (Seat& seat : seats_) {
        const double held = merit(seat.holder.career);
        // What was seen beside the holder is something else, unless that was only passing through.
        const bool mayBeHolder = sighting.born >= seat.lastEvident || rival.merit > held - clearlyBetter ||
                                 seat.framesLost > seat.holder.career.frames();
        if (!seat.holder.evident && like && mayBeHolder &&
            (!nearestLost || distance(seat) < distance(*nearestLost)))
            nearestLost = &seat;
        if (held < least && !passing) std::tie(worst, least) = std::pair(&seat, held);
    }
    return nearestLost ? nearestLost : worst;
}

std::span<const Sighting> Selection::choose(std::span<const Sighting> all, int count, Time time) {
    const auto wanted = static_cast<std::size_t>(count);
    if (seats_.size() > wanted) seats_.resize(wanted);
    if (wanted == 0) {
        chosen_.clear();
        certainty_ = 0;
        return all;
    }
    followHolders(all, time);
    learnSize();
    listRivals(all, wanted + spareRivals);
    const std::size_t seatsBefore = seats_.size();
    for (const Rival& rival : rivals_) {
        if (Seat* seat = seatFor(rival); seat && (seats_.size() == wanted || !seat->holder.evident)) {
            *seat = {*rival.sighting, seat->serial, time};
        } else if (seats_.size() < wanted && promiseOf(rival.sighting->career) >= leastPromise_) {
            seats_.push_back({*rival.sighting, 0, time});
        }
    }
    // Those that come together are numbered in the order that they were found in.
    const std::span added(seats_.begin() + seatsBefore, seats_.end());
    std::ranges::sort(added, {}, [](const Seat& seat) { return seat.holder.serial; });
    for (Seat& seat : added) seat.serial = ++lastSeat_;

    chosen_.clear();
    seated_.clear();
    for (const Seat& seat : seats_) {
        chosen_.push_back(seat.holder.serial);
        seated_.push_back(seat.holder);
        seated_.back().serial = seat.serial;
    }
    std::ranges::sort(chosen_);
    return seated_;
}

}  // namespace blobscope
