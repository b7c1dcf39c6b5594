#pragma once

#include <vector>

#include "network/osc.hpp"
#include "network/screen_blobs.hpp"

namespace blobscope {

// Turns frames into the packets of one protocol. One thread at a time.
class Encoder {
public:
    virtual ~Encoder() = default;

    virtual std::vector<Packet> encode(const FrameResult& result, std::span<const ScreenBlob> blobs,
                                       const Calibration& calibration) = 0;

    // What makes a receiver drop every blob that it has been sent.
    virtual std::vector<Packet> clearing() const = 0;

    // Goes on as if no blob had been sent.
    virtual void forgetBlobs() = 0;
};

// TUIO 1.1, with the profiles 2Dcur and 2Dblb.
std::unique_ptr<Encoder> makeTuioEncoder();

// The messages under /blobscope that docs/network.md lists.
std::unique_ptr<Encoder> makePlainOscEncoder();

}  // namespace blobscope
