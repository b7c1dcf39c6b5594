#pragma once

#include "cli/run_flags.hpp"

namespace blobscope {

// Warns of each settings flag that cannot take effect. `fixed`: there is no window in which to supply what it
// lacks. A scale that cannot take effect is then a UsageError, since the outputs would lack their real units.
void checkIdleFlags(const RunFlags& flags, bool fixed);

}  // namespace blobscope
