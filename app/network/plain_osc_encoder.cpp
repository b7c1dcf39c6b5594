#include <algorithm>

#include "geometry/zones.hpp"
#include "network/encoder.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

// Keeps a frame's outlines within what a receiver's socket holds unread.
constexpr std::size_t maxCornersPerFrame = 6000;
constexpr std::size_t maxCornersPerMessage = 128;
constexpr std::size_t maxTipsPerBlob = 16;

using Messages = std::vector<Packet>;

void addRing(const char* address, std::int32_t id, std::int32_t number, const Polygon& ring,
             std::size_t stride, const Calibration& calibration, Messages& messages) {
    const std::size_t count = ring.size() / stride;
    for (std::size_t first = 0; first < count; first += maxCornersPerMessage) {
        OscWriter message(address);
        message.add(id, number, static_cast<std::int32_t>(first), static_cast<std::int32_t>(count));
        for (std::size_t i = first; i < std::min(count, first + maxCornersPerMessage); ++i)
            message.add(calibration.toScreen(ring[i * ring.size() / count]));
        messages.push_back(message.bytes());
    }
}

std::size_t countCorners(const ScreenBlob& blob) {
    std::size_t corners = 0;
    for (const Outline* outline : blob.outlines) {
        corners += outline->outer.size();
        for (const Polygon& hole : outline->holes) corners += hole.size();
    }
    return corners;
}

// The most corners that one blob may send. Blobs with fewer leave the rest of their share to the others.
std::size_t cornerAllowance(std::span<const ScreenBlob> blobs) {
    std::vector<std::size_t> wanted(blobs.size());
    std::ranges::transform(blobs, wanted.begin(), countCorners);
    std::ranges::sort(wanted);
    std::size_t left = maxCornersPerFrame;
    for (std::size_t i = 0; i < wanted.size(); left -= wanted[i++])
        if (const std::size_t share = left / (wanted.size() - i); wanted[i] > share) return share;
    return maxCornersPerFrame;
}

// A blob past its allowance sends every n-th corner, and no ring that is left with fewer than three.
void addOutlines(const ScreenBlob& blob, std::size_t allowance, const Calibration& calibration,
                 Messages& messages) {
    const std::size_t stride = (countCorners(blob) + allowance - 1) / allowance;
    const std::int32_t id = wrapToInt32(blob.id);
    std::int32_t outers = 0;
    std::int32_t holes = 0;
    OscWriter tips("/blobscope/tips");
    tips.add(id);
    std::size_t tipCount = 0;
    for (const Outline* outline : blob.outlines) {
        for (const Vec2 tip : outline->tips)
            if (++tipCount <= maxTipsPerBlob) tips.add(calibration.toScreen(tip));
        if (outline->outer.size() < 3 * stride) continue;
        addRing("/blobscope/outline", id, outers++, outline->outer, stride, calibration, messages);
        for (const Polygon& hole : outline->holes)
            if (hole.size() >= 3 * stride)
                addRing("/blobscope/hole", id, holes++, hole, stride, calibration, messages);
    }
    if (tipCount > 0) messages.push_back(tips.bytes());
}

void addBlob(const ScreenBlob& blob, const Calibration& calibration, Messages& messages) {
    const std::int32_t id = wrapToInt32(blob.id);
    messages.push_back(oscMessage("/blobscope/blob", id, blob.center, blob.boxStart,
                                  blob.boxEnd - blob.boxStart, blob.area, blob.velocity, blob.angle,
                                  toSeconds(blob.age)));
    if (calibration.hasScale())
        messages.push_back(oscMessage("/blobscope/world", id, calibration.screenToWorld(blob.center),
                                      calibration.screenToWorld(blob.velocity)));
}

void addZones(std::span<const ZoneState> zones, Messages& messages) {
    for (const ZoneState& zone : zones) {
        for (const TrackId id : zone.left)
            messages.push_back(oscMessage("/blobscope/zone/leave", zone.name, wrapToInt32(id)));
        for (const TrackId id : zone.entered)
            messages.push_back(oscMessage("/blobscope/zone/enter", zone.name, wrapToInt32(id)));
        messages.push_back(oscMessage("/blobscope/zone", zone.name, wrapToInt32(std::ssize(zone.inside)),
                                      wrapToInt32(zone.entries)));
    }
}

// An event for each of `ids` that is not among `others`.
void addEvents(const char* address, std::span<const TrackId> ids, std::span<const TrackId> others,
               Messages& messages) {
    for (const TrackId id : ids)
        if (!std::ranges::binary_search(others, id)) messages.push_back(oscMessage(address, wrapToInt32(id)));
}

class PlainOscEncoder final : public Encoder {
public:
    std::vector<Packet> encode(const FrameResult& result, std::span<const ScreenBlob> blobs,
                               const Calibration& calibration) override {
        std::vector<TrackId> ids(blobs.size());
        std::ranges::transform(blobs, ids.begin(), &ScreenBlob::id);
        settings_ = result.settings;
        time_ = result.time;
        Messages messages = startFrame(wrapToInt32(result.frame), ids);
        sentIds_ = std::move(ids);
        for (const ScreenBlob& blob : blobs) addBlob(blob, calibration, messages);
        addZones(zones_.update(settings_->calibration.zones, result.tracks, result.size), messages);
        if (settings_->network.oscOutlines) {
            const std::size_t allowance = cornerAllowance(blobs);
            for (const ScreenBlob& blob : blobs) addOutlines(blob, allowance, calibration, messages);
        }
        return endFrame(wrapToInt32(result.frame), std::move(messages));
    }

    std::vector<Packet> clearing() const override {
        Messages messages = startFrame(noFrame, {});
        if (settings_) addZones(ZoneCounter(zones_).update(settings_->calibration.zones, {}, {}), messages);
        return endFrame(noFrame, std::move(messages));
    }

    void forgetBlobs() override {
        sentIds_.clear();
        if (settings_) zones_.update(settings_->calibration.zones, {}, {});
    }

private:
    static constexpr std::int32_t noFrame = -1;

    Messages startFrame(std::int32_t frame, std::span<const TrackId> ids) const {
        // In two parts, since a float cannot hold months to the millisecond.
        const auto seconds = std::chrono::floor<std::chrono::seconds>(time_);
        Messages messages{
            oscMessage("/blobscope/frame", frame, wrapToInt32(seconds.count()), toSeconds(time_ - seconds)),
            oscMessage("/blobscope/count", wrapToInt32(std::ssize(ids)))};
        addEvents("/blobscope/leave", sentIds_, ids, messages);
        addEvents("/blobscope/enter", ids, sentIds_, messages);
        return messages;
    }

    static std::vector<Packet> endFrame(std::int32_t frame, Messages messages) {
        messages.push_back(oscMessage("/blobscope/end", frame));
        std::vector<Packet> packets;
        packBundles(messages, packets);
        return packets;
    }

    std::shared_ptr<const Settings> settings_;
    Time time_{};
    std::vector<TrackId> sentIds_;
    ZoneCounter zones_;
};

}  // namespace

std::unique_ptr<Encoder> makePlainOscEncoder() {
    return std::make_unique<PlainOscEncoder>();
}

}  // namespace blobscope
