#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> overlayOptions() {
    return {};
}

}  // namespace blobscope
