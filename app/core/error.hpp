#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace blobscope {

// A failure that the user reads: one line with the cause and the remedy. Exit status 1.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Wrong usage or settings. Exit status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace blobscope
