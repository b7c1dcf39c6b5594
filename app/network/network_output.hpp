#pragma once

#include <memory>

#include "output/sink.hpp"

namespace blobscope {

// Sends TUIO and OSC to the targets in each result's settings, following them as they change. It opens
// no socket while there are none. `initial` gives the targets to clear at the start.
std::unique_ptr<Sink> openNetworkOutput(const Settings& initial);

}  // namespace blobscope
