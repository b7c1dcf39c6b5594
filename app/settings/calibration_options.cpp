#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> calibrationOptions() {
    return {};
}

}  // namespace blobscope
