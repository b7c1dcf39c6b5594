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
          "a a1 A2 ab", "1700000000000000098 1700000000000000099 1700000000000000100"}) {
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

TEST(NaturalOrder, SeesNoGapsInNamesThatDoNotCount) {
    for (const char* stems : {"1 2 10", "0 33 67 100", "a1 a2 b4 b5", "img_3 img_4 img_9 img_12 img_20",
                              "20240129 20240130 20240131 20240201", "5800 5900 10000 10100", "cat dog eel"})
        EXPECT_THAT(missingBefore(filesNamed(stems)), testing::Each(0)) << stems;
}

}  // namespace
}  // namespace blobscope
