#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

namespace blobscope {

// Where a page belongs in a stack. All count from 0.
struct PlanePlace {
    std::int64_t channel = 0;
    std::int64_t slice = 0;
    std::int64_t moment = 0;
};

// What the pages of a TIFF file are.
struct StackLayout {
    std::map<std::int64_t, PlanePlace> places;  // by page; a page that is not listed is no part of the stack
    std::int64_t statedPages = 0;               // how many there should be, if the file says
    std::optional<double> interval;             // seconds from one moment to the next
    std::map<std::int64_t, double> times;       // seconds, by moment
    bool slicesAreMoments = false;              // it calls itself a stack in depth, and has no time
    bool spansFiles = false;                    // other files hold further pages of it
    int scenes = 1;                             // of which `places` lists the first
};

// By the description that ImageJ or OME gives the first page. Without one, each page is a moment.
StackLayout readStackLayout(std::string_view description, std::int64_t pages, std::string_view fileName);

// The number of pages that an ImageJ description states, or 0.
std::int64_t statedImageJPages(std::string_view description);

}  // namespace blobscope
