#pragma once

namespace blobscope {

// Call before any other thread starts. Ctrl-C and SIGTERM then only set interrupted(); sent again after two
// seconds, they end the process. A closed pipe or a file size limit becomes a write error.
void watchSignals();

bool interrupted();

}  // namespace blobscope
