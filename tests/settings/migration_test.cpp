#include <fmt/format.h>
#include <gtest/gtest.h>

#include <regex>

#include "settings/presets.hpp"

namespace blobscope {
namespace {

// As the release before this one wrote it: every key of that time.
std::string savedLately(std::string_view values) {
    const Settings defaults = fromToml(
        "adapt-time = 10\nhold-time = 600\nspeed = 30\nreach = 15\nconfirm-time = 0.15\nhidden-time = "
        "0.7\ncovered-time = 5",
        "defaults");
    return std::regex_replace(toToml(fromToml(values, "values", defaults)),
                              std::regex("\n(look-ahead|weighted-centers|valley-depth) = [^\n]*"), "");
}

// The same for 0.1.0.
std::string savedFormerly(std::string_view values) {
    const std::string text =
        std::regex_replace(savedLately(values), std::regex("image-rate = .auto."), "image-rate = 30");
    return std::regex_replace(text, std::regex("\n(cast-shadows|without|channel) = [^\n]*"), "");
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
}

TEST(Migration, UntouchedTrackingValuesBecomeAuto) {
    const std::vector<std::pair<std::string, std::string>> presets{
        {"auto", ""},
        {"shadow", ""},
        {"touch", ""},
        {"raw", ""},
        {"people", "covered-time = 2"},
        {"animals", "speed = 60\nhidden-time = 2\ncovered-time = 30"},
        {"particles", "speed = 60\nconfirm-time = 0.03\nhidden-time = 0.2\ncovered-time = 1"}};
    for (const auto& [name, tracking] : presets) {
        const Settings today = withBuiltInPreset({}, name);
        const std::string given = std::regex_replace(toToml(today), std::regex("\n[a-z-]+ = .auto."), "");
        EXPECT_EQ(toToml(fromToml(savedLately(fmt::format("{}\n{}", given, tracking)), "old")), toToml(today))
            << name;
    }
}

TEST(Migration, WhatTheOwnerChoseStays) {
    const std::string edited = std::regex_replace(std::string(formerPeople), std::regex("0.15"), "0.4") +
                               "threshold = 33\nimage-rate = 12\nspeed = 50\ntuio = 'localhost:3333'";
    const Settings settings = fromToml(savedFormerly(edited), "old");
    EXPECT_EQ(settings.detect.open, 0.4);
    EXPECT_EQ(settings.detect.threshold, 33);
    EXPECT_EQ(settings.source.imageRate, 12);
    EXPECT_EQ(settings.track.speed, 50);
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
