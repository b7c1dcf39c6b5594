#pragma once

#include <string>
#include <vector>

namespace blobscope {

struct NetworkSettings {
    std::vector<std::string> tuio;  // HOST:PORT
    std::vector<std::string> osc;
    std::string control;  // [ADDRESS:]PORT to listen on; empty is off

    bool operator==(const NetworkSettings&) const = default;
};

}  // namespace blobscope
