#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "analysis/view.hpp"
#include "pipeline/transport.hpp"

namespace blobscope {

// Turns inputs into results: by analysing a picture, or from a recording. Analysis thread only.
class Processor {
public:
    virtual ~Processor() = default;

    // Catches up with what has arrived, such as a device. Inputs must wait while it returns false.
    virtual bool prepare() { return true; }
    // What it must have of each input, to give the outputs what they need.
    virtual Needs needs(Needs ofOutputs) const { return ofOutputs; }
    // Those that a result would have now.
    virtual std::shared_ptr<const Settings> settings() = 0;
    virtual void settingsChanged(const Settings& /*before*/) {}

    // Only what the outputs wait for, and what of a `shown` view cannot be made later. A frame that is
    // held back has an empty view, and comes out of the tracking stage.
    virtual View process(const Delivery& delivery, bool shown) = 0;
    // The rest, once the outputs have the result.
    virtual void complete(View& /*view*/, bool /*shown*/) {}

    // The last input again, if its view would differ from the one on show. It advances nothing.
    std::optional<View> refreshView() { return std::exchange(stale_, false) ? repeat() : std::nullopt; }
    void invalidateView() { stale_ = true; }
    void viewIsCurrent() { stale_ = false; }

private:
    virtual std::optional<View> repeat() = 0;

    bool stale_ = false;
};

}  // namespace blobscope
