#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "network/encoder.hpp"
#include "network/tip_cursors.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

constexpr const char* cursorProfile = "/tuio/2Dcur";
constexpr const char* blobProfile = "/tuio/2Dblb";
// Clients take a frame with this number whatever they saw before.
constexpr std::int32_t outOfSequence = -1;

// The rates that TUIO wants of a cursor or a blob.
struct Motion {
    std::int64_t id = 0;
    double speed = 0;
    double angle = 0;
    double acceleration = 0;
    double turnRate = 0;  // turns a second
    double turnAcceleration = 0;
};

// One profile's messages for a frame, and what it remembers of the frame before.
class Profile {
public:
    explicit Profile(const char* address) : address_(address) {}

    Motion advance(std::int64_t id, Vec2 velocity, double angle, double elapsedSeconds) {
        Motion& now = alive_.emplace_back(Motion{id, std::sqrt(dot(velocity, velocity)), angle});
        const auto before = std::ranges::lower_bound(earlier_, id, {}, &Motion::id);
        if (before == earlier_.end() || before->id != id || elapsedSeconds <= 0) return now;
        now.acceleration = (now.speed - before->speed) / elapsedSeconds;
        // An axis that swaps its ends has not turned.
        const double turn = std::remainder(angle - before->angle, std::numbers::pi);
        now.turnRate = turn / (2 * std::numbers::pi) / elapsedSeconds;
        now.turnAcceleration = (now.turnRate - before->turnRate) / elapsedSeconds;
        return now;
    }

    template <typename... Values>
    void set(std::int64_t id, Vec2 position, const Values&... values) {
        const Vec2 onScreen{std::clamp(position.x, 0.0, 1.0), std::clamp(position.y, 0.0, 1.0)};
        // Some clients put a new id at (0, 0) until its place arrives, so newcomers go in the first packet.
        const bool isNew = !std::ranges::binary_search(earlier_, id, {}, &Motion::id);
        sets_.insert(isNew ? sets_.begin() + newcomers_++ : sets_.end(),
                     oscMessage(address_, "set", wrapToInt32(id), onScreen, values...));
    }

    // Every packet repeats the whole list of ids, since clients delete whatever it lacks.
    void finishFrame(std::int32_t sequence, std::vector<Packet>& packets) {
        std::ranges::sort(alive_, {}, &Motion::id);
        OscWriter alive(address_);
        alive.add("alive");
        for (const Motion& motion : alive_) alive.add(wrapToInt32(motion.id));
        const std::array head{oscMessage(address_, "source", "blobscope"), alive.bytes()};
        const std::array tail{oscMessage(address_, "fseq", sequence)};
        packBundles(sets_, packets, head, tail);
        earlier_.swap(alive_);
        alive_.clear();
        sets_.clear();
        newcomers_ = 0;
    }

private:
    const char* address_;
    std::vector<Motion> earlier_;  // by rising id
    std::vector<Motion> alive_;
    std::vector<Packet> sets_;
    int newcomers_ = 0;
};

class TuioEncoder final : public Encoder {
public:
    std::vector<Packet> encode(const FrameResult& result, std::span<const ScreenBlob> blobs,
                               const Calibration& calibration) override {
        const double elapsed = std::max(toSeconds(result.time - lastTime_), 0.0);
        lastTime_ = result.time;
        const auto setCursor = [&](std::int64_t id, Vec2 position, Vec2 velocity) {
            cursors_.set(id, position, velocity, cursors_.advance(id, velocity, 0, elapsed).acceleration);
        };
        if (result.settings->network.tuioCursors == TuioCursors::tips) {
            for (const TipCursor& tip : tips_.update(blobs, calibration, elapsed))
                setCursor(tip.id, tip.position, tip.velocity);
        } else {
            for (const ScreenBlob& blob : blobs) setCursor(blob.id, blob.center, blob.velocity);
        }
        for (const ScreenBlob& blob : blobs) {
            const Motion motion = blobs_.advance(blob.id, blob.velocity, blob.angle, elapsed);
            blobs_.set(blob.id, blob.center, blob.angle, blob.extent, blob.area, blob.velocity,
                       motion.turnRate, motion.acceleration, motion.turnAcceleration);
        }

        // Clients keep one counter for all profiles, so both carry the same number.
        const std::int32_t sequence = wrapToInt32(++frames_);
        std::vector<Packet> packets;
        cursors_.finishFrame(sequence, packets);
        blobs_.finishFrame(sequence, packets);
        return packets;
    }

    std::vector<Packet> clearing() const override {
        std::vector<Packet> packets;
        for (const char* address : {cursorProfile, blobProfile})
            Profile(address).finishFrame(outOfSequence, packets);
        return packets;
    }

    void forgetBlobs() override {
        cursors_ = Profile(cursorProfile);
        blobs_ = Profile(blobProfile);
    }

private:
    Profile cursors_{cursorProfile};
    Profile blobs_{blobProfile};
    TipCursors tips_;
    Time lastTime_{};
    std::int64_t frames_ = 0;
};

}  // namespace

std::unique_ptr<Encoder> makeTuioEncoder() {
    return std::make_unique<TuioEncoder>();
}

}  // namespace blobscope
