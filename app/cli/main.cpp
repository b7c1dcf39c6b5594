#include <fmt/core.h>

#include "core/version.hpp"

int main() {
    fmt::print("blobscope {}\n", blobscope::programVersion());
}
