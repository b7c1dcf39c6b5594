#include "media/natural_order.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"

namespace blobscope {
namespace {

std::vector<std::filesystem::path> filesNamed(std::string_view stems) {
    std::vector<std::filesystem::path> files;
    for (const std::string_view stem : split(stems, " ")) files.emplace_back(std::string(stem) + ".png");
    return files;
}

TEST(NaturalOrder, ReadsNumbersAsTheFolderMeansThem) {
    for (const char* stems :
         {"t_0s t_0.25s t_0.5s t_0.75s t_1s t_1.25s t_10s", "0.0 0.05 0.1 0.15 1.0", "0.05 0.10 0.50 2.00",
          "t0,25 t0,5 t1", "s1.1 s1.2 s1.9 s1.10 s1.11 s2.1", "2024.1.9 2024.1.15 2024.2.1",
          "frame.9 frame.10", "z_-1.5 z_-1 z_-0.25 z_0 z_0.5", "dsc_-1 dsc_-2 dsc_-10", "img-1 img-2 img-10",
          "2024.01.05_t0 2024.01.05_t0.25 2024.01.05_t0.5", "10.0.0.5_t0.25 10.0.0.5_t0.5 10.0.0.5_t1",
          "s2.8 s2.9 s2.11 s2.12", "0.1 0.2 0.25 0.3 0.4 0.5", "0.18 0.19 0.2 0.21", "a a1 A2 ab",
          "1700000000000000098 1700000000000000099 1700000000000000100"}) {
        const std::vector<std::filesystem::path> expected = filesNamed(stems);
        std::vector<std::filesystem::path> files(expected.rbegin(), expected.rend());
        sortNaturally(files);
        EXPECT_EQ(files, expected);
    }
}

TEST(NaturalOrder, FindsTheGapsInACount) {
    using testing::ElementsAre;
    EXPECT_THAT(missingBefore(filesNamed("c1_08 c1_09 c1_11 c1_12")), ElementsAre(0, 0, 1, 0));
    EXPECT_THAT(missingBefore(filesNamed("0 100 200 500")), ElementsAre(0, 0, 0, 2));
    EXPECT_THAT(missingBefore(filesNamed("t0s t0.1s t0.3s t0.4s")), ElementsAre(0, 0, 1, 0));
    EXPECT_THAT(missingBefore(filesNamed("125957 125958 125959 130000 130002 130003")),
                ElementsAre(0, 0, 0, 0, 1, 0));
}

TEST(NaturalOrder, FindsGapsBesideStraysStampsAndRounding) {
    using testing::ElementsAre;
    EXPECT_THAT(missingBefore(filesNamed("background f1 f2 f4 f5")), ElementsAre(0, 0, 0, 1, 0));
    EXPECT_THAT(missingBefore(filesNamed("f1_1000 f2_1031 f4_1102 f5_1133")), ElementsAre(0, 0, 1, 0));
    EXPECT_THAT(missingBefore(filesNamed("1000_f1 1031_f2 1102_f4 1133_f5")), ElementsAre(0, 0, 1, 0));
    EXPECT_THAT(missingBefore(filesNamed("t0.000 t0.033 t0.067 t0.133 t0.167")), ElementsAre(0, 0, 0, 1, 0));
}

TEST(NaturalOrder, SeesNoGapsInNamesThatDoNotCount) {
    for (const char* stems : {"1 2 10", "0 33 67 100", "a1 a2 b4 b5", "img_3 img_4 img_9 img_12 img_20",
                              "20240129 20240130 20240131 20240201", "5800 5900 10000 10100", "cat dog eel",
                              "1 2 3_edited 4 5", "12-00-30 12-01-40 12-02-50 12-04-00 12-05-10"})
        EXPECT_THAT(missingBefore(filesNamed(stems)), testing::Each(0)) << stems;
}

}  // namespace
}  // namespace blobscope
