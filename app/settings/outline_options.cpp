#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> outlineOptions() {
    return {};
}

}  // namespace blobscope
