#pragma once

namespace blobscope {

// What a file's samples tell of the subjects on a plain ground. 0 means that it is not known.
struct KnownSubjects {
    double faintestContrast = 0;  // in lumas
    double roundRadius = 0;       // of the usual one, in pixels, if they are a crowd of round ones
};

}  // namespace blobscope
