#pragma once

namespace blobscope {

// Gives PoCL a folder for its compiled kernels that is writable and holds nothing damaged. Call it before any
// OpenCL function; only the first call does anything. Any thread may call it.
void prepareDriverCache();

}  // namespace blobscope
