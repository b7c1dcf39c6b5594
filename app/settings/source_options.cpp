#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> sourceOptions() {
    return {};
}

}  // namespace blobscope
