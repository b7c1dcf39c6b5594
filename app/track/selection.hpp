#pragma once

#include <limits>
#include <span>
#include <vector>

#include "track/sighting.hpp"

namespace blobscope {

// Picks a known number of subjects out of all that are followed. One thread at a time.
class Selection {
public:
    // At most `count` sightings, each under the lasting serial of its seat; all of them if `count` is 0.
    // Valid until the next call.
    std::span<const Sighting> choose(std::span<const Sighting> all, int count, Time time);

    // Of subjects that will be in view together. No empty seat then goes to one that is clearly worse.
    void foresee(std::span<const Career> careers, int count);

    // The subjects that hold the seats, by rising serial.
    std::span<const Serial> chosen() const { return chosen_; }

private:
    struct Seat {
        Sighting holder;  // as last sighted
        Serial serial = 0;
        Time lastEvident{};
        double framesLost = 0;
    };
    struct Rival {
        const Sighting* sighting;
        double merit;
    };

    void followHolders(std::span<const Sighting> all, Time time);
    void learnSize();
    double unlikeness(const Career& career) const;
    double merit(const Career& career) const;
    void listRivals(std::span<const Sighting> all, std::size_t most);
    Seat* seatFor(const Rival& rival);

    std::vector<Seat> seats_;
    Serial lastSeat_ = std::numeric_limits<Serial>::min();
    bool foreseen_ = false;                                        // careers include their future
    double leastPromise_ = std::numeric_limits<double>::lowest();  // for an empty seat
    double logArea_ = 0;                                           // of the subjects
    double certainty_ = 0;                                         // of that, from 0 to 1

    std::vector<Serial> chosen_;
    std::vector<Rival> rivals_;
    std::vector<Sighting> seated_;
};

}  // namespace blobscope
