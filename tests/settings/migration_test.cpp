#include <gtest/gtest.h>

#include <regex>

#include "settings/presets.hpp"

namespace blobscope {
namespace {

// As release 0.1.0 wrote it: every key of that time.
std::string savedFormerly(std::string_view values) {
    Settings settings = fromToml(values, "values");
    settings.source.imageRate = settings.source.imageRate.value_or(30);
    return std::regex_replace(toToml(settings), std::regex("\n(cast-shadows|without|channel) = [^\n]*"), "");
}

constexpr std::string_view formerPeople =
    "polarity = 'both'\ncontrast-share = 20\nhold-time = 120\nopen = 0.15\nclose = 0.5\nspeck-size = 2.5\n"
    "covered-time = 2\n";
constexpr std::string_view formerAnimals =
    "contrast-share = 35\nhold-time = 0\nclose = 0\nspeed = 60\nhidden-time = 2\ncovered-time = 30\n";

TEST(Migration, AnUntouchedPresetBecomesTodays) {
    EXPECT_TRUE(fromToml(savedFormerly(""), "old") == Settings());
    EXPECT_TRUE(fromToml(savedFormerly(formerPeople), "old") == withBuiltInPreset({}, "people"));
    EXPECT_TRUE(fromToml(savedFormerly(formerAnimals), "old") == withBuiltInPreset({}, "animals"));
    for (const char* name : {"shadow", "touch", "particles", "raw"}) {
        const Settings preset = withBuiltInPreset({}, name);
        EXPECT_TRUE(fromToml(savedFormerly(toToml(preset)), "old") == preset) << name;
    }
}

TEST(Migration, WhatTheOwnerChoseStays) {
    const std::string edited = std::regex_replace(std::string(formerPeople), std::regex("0.15"), "0.4") +
                               "threshold = 33\nimage-rate = 12\ntuio = 'localhost:3333'";
    const Settings settings = fromToml(savedFormerly(edited), "old");
    EXPECT_EQ(settings.detect.open, 0.4);
    EXPECT_EQ(settings.detect.threshold, 33);
    EXPECT_EQ(settings.source.imageRate, 12);
    EXPECT_EQ(settings.network.tuio.size(), 1);
    EXPECT_EQ(settings.detect.castShadows, CastShadows::drop);
}

TEST(Migration, TypedAndNewlySavedFilesMeanWhatTheySay) {
    const Settings typed = fromToml(std::string(formerPeople) + "image-rate = 30", "typed");
    EXPECT_EQ(typed.detect.contrastShare, 20);
    EXPECT_EQ(typed.source.imageRate, 30);
    EXPECT_TRUE(fromToml(toToml(typed), "saved") == typed);
}

}  // namespace
}  // namespace blobscope
