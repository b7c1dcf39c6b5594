#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> recordOptions() {
    return {};
}

}  // namespace blobscope
