#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> networkOptions() {
    return {};
}

}  // namespace blobscope
