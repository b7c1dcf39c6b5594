#pragma once

#include <string_view>

namespace blobscope {

std::string_view programVersion();

}  // namespace blobscope
