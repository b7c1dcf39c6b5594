#pragma once

#include <span>

#include "track/path.hpp"

// Where paths truly begin and end.
namespace blobscope {

// Drop the rows after the last signs of a subject, and those before the first.
void trimEnd(Path& path);
void trimStart(Path& path);

// A subject that is first seen as it parts from another, before frame `end`, is followed back through the
// blobs that they shared.
void traceBack(std::span<Path> paths, HeldFrames& frames, std::int64_t end);

// The rows of a piece become part of its whole's, from frame `earliest` on.
void absorb(Path& piece, Path& whole, HeldFrames& frames, std::int64_t earliest);

}  // namespace blobscope
