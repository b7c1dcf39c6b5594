#include "settings/presets.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "core/error.hpp"
#include "settings/option.hpp"

namespace blobscope {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

auto reading(const char* text) {
    return [text] { fromToml(text, "site.toml"); };
}

TEST(OptionTable, EveryRowIsDescribedAndTakesItsOwnDefault) {
    std::set<std::string_view> keys;
    for (const Option& option : options()) {
        SCOPED_TRACE(option.key);
        EXPECT_TRUE(keys.insert(option.key).second);
        EXPECT_FALSE(option.label.empty());
        EXPECT_TRUE(option.help.ends_with('.'));
        Settings settings;
        assign(settings, option, option.field.get(settings));
        EXPECT_TRUE(settings == Settings());
    }
}

TEST(Presets, AutoIsTheDefaultsAndEachOneKeepsTheSite) {
    EXPECT_TRUE(withBuiltInPreset({}, "auto") == Settings());
    const Settings site = fromToml("exclude = '0,0 1,0 1,1'\ntuio = 'localhost:3333'\nmirror = true", "site");
    for (const BuiltInPreset& preset : builtInPresets()) {
        const Settings settings = withBuiltInPreset(site, preset.name);
        EXPECT_EQ(settings.detect.exclude, site.detect.exclude);
        EXPECT_EQ(settings.network, site.network);
        EXPECT_TRUE(settings.calibration.mirror);
    }
}

TEST(Presets, RandomSettingsSurviveSaving) {
    std::mt19937 random(1);
    for (int round = 0; round < 50; ++round) {
        Settings settings;
        settings.record.folder = "a \"quoted\" \\ folder\nnamed 影";
        for (const Option& option : options()) {
            const Field& field = option.field;
            const double number = std::uniform_real_distribution(field.range.min, field.range.max)(random);
            if (field.kind == Kind::number) assign(settings, option, number);
            if (field.kind == Kind::integer) assign(settings, option, std::floor(number));
            if (field.kind == Kind::toggle) assign(settings, option, random() % 2 == 0);
            if (field.kind == Kind::choice) {
                assign(settings, option, std::string(field.choices[random() % field.choices.size()]));
            }
        }
        EXPECT_TRUE(fromToml(toToml(settings), "saved") == settings) << toToml(settings);
    }
}

TEST(Presets, AreReadAsPeopleTypeThem) {
    const Settings clean =
        fromToml("mode = \"level\"\nthreshold = 90.0\nmin-area = 12\nconnectivity = \"4\"", "");
    EXPECT_EQ(clean.detect.threshold, 90);
    for (const char* typed :
         {"\xEF\xBB\xBFmode = 'Level'\r\nthreshold = 90\r\nmin-area = 12.0\r\nconnectivity = 4\r\n",
          "[detect]\nMode = ' LEVEL '\nthreshold = '90' # why\nmin_area = 12\nconnectivity = 4"}) {
        EXPECT_TRUE(fromToml(typed, "") == clean) << typed;
    }
}

TEST(Presets, CanBuildOnABuiltInOne) {
    Settings expected = withBuiltInPreset({}, "raw");
    expected.detect.threshold = 40;
    EXPECT_TRUE(fromToml("threshold = 40\npreset = 'raw'", "") == expected);
}

TEST(Presets, MistakesAreNamedWithTheirLineAndTheNearestMatch) {
    EXPECT_THAT(reading("\ntreshold = 3"),
                ThrowsMessage<UsageError>(AllOf(HasSubstr("site.toml, line 2"), HasSubstr("'threshold'"))));
    EXPECT_THAT(reading("mode = 'backgrund'"),
                ThrowsMessage<UsageError>(HasSubstr("nearest is 'background'")));
    EXPECT_THAT(reading("threshold = 300"), ThrowsMessage<UsageError>(HasSubstr("0 to 255")));
    EXPECT_THAT(reading("min-area = 1.5"), ThrowsMessage<UsageError>(HasSubstr("whole number")));
    EXPECT_THAT(reading("min-area = 1\nmin_area = 2"),
                ThrowsMessage<UsageError>(HasSubstr("already set on line 1")));
    EXPECT_THAT(reading("include = '10,10 600,10 600,400'"),
                ThrowsMessage<UsageError>(HasSubstr("fraction")));
    EXPECT_THAT(reading("\n\nmode = level"), ThrowsMessage<UsageError>(HasSubstr("line 3")));
}

TEST(Presets, TooManyPolygonsAreRefusedAndChangeNothing) {
    Settings settings;
    EXPECT_THROW(assign(settings, findOption("include"), std::vector<std::string>(257, "0,0 1,0 1,1")),
                 UsageError);
    EXPECT_THROW(assign(settings, findOption("include"), std::vector<std::string>{"0,0 1,0 1,1", "0,0"}),
                 UsageError);
    EXPECT_TRUE(settings == Settings());
}

}  // namespace
}  // namespace blobscope
