#pragma once

#include <string>

#include "output/output_claim.hpp"
#include "pipeline/session.hpp"

namespace blobscope {

// How one source's run has ended.
struct RunReport {
    SessionStatus status;
    std::string device;
    bool sharing = false;
    bool failed = false;
    bool cutShort = false;  // it was stopped before an end that it would have reached

    int exitStatus() const;
    // Whether a file that is written on exit may take its name. Old results stay together, with the stats
    // and the screenshot that describe them.
    bool mayCommit(const OutputClaim& claim) const { return status.outputsBegan || !claim.wouldReplace(); }
};

// Whether a run that is in this state would go on to an end. A live source, a loop and the demo are meant
// to be stopped.
bool hasEndAhead(const SessionStatus& status, const SessionOptions& options);

// An earlier run's stats must not vouch for this run's files, even if it never gets to write its own.
void withdrawOldStats(OutputClaim& claim);

void writeStats(const RunReport& report, OutputClaim& claim);

}  // namespace blobscope
