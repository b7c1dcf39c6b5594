#pragma once

#include <optional>

#include "analysis/tracking_stage.hpp"
#include "pipeline/picture_reader.hpp"
#include "pipeline/session_state.hpp"

namespace blobscope {

// Hands the results of the run's range to the outputs, in order, and knows which are still held back.
// Analysis thread only.
class Dispatcher {
public:
    explicit Dispatcher(SessionState& session) : session_(session) {}

    // For the results that come without their pictures.
    void readPicturesFrom(const std::string& address, const SourceSettings& settings) {
        pictures_.emplace(address, settings);
    }

    // Once for each input that was processed. The frames that are ready in `tracking` go before its own.
    void dispatch(const Stamp& stamp, const View& view, TrackingStage& tracking, Pace pace);
    // Sends the frames that are held, decided as if no more followed.
    void release(TrackingStage& tracking, Pace pace);

    // Frames of the range that were processed.
    std::int64_t framesTaken() const { return taken_; }
    bool owesFrames() const { return sent_ < taken_; }

private:
    void sendReady(TrackingStage& tracking, Pace pace);
    void send(const Frame& picture, const ResultPtr& result, Pace pace);
    Frame readPicture(const FrameResult& result);

    SessionState& session_;
    std::optional<PictureReader> pictures_;
    std::int64_t taken_ = 0;
    std::int64_t sent_ = 0;
};

}  // namespace blobscope
