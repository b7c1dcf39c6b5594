#include "core/version.hpp"

namespace blobscope {

std::string_view programVersion() {
    return BLOBSCOPE_VERSION;
}

}  // namespace blobscope
