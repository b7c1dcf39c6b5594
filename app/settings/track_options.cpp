#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> trackOptions() {
    return {};
}

}  // namespace blobscope
