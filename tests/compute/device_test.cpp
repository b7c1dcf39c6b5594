#include "compute/device.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>

#include "compute/launch.hpp"
#include "compute/program_cache.hpp"
#include "compute/result_list.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace blobscope {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* countingSource = R"(
kernel void count(uint length, global uint* list, uint capacity) {
    list[0] = length;
    for (uint i = 0; i < min(length, capacity); ++i) list[1 + i] = i;
})";

class Compute : public testing::Test {
protected:
    Compute() { setenv("XDG_CACHE_HOME", cache.c_str(), 1); }
    ~Compute() override { std::filesystem::remove_all(cache); }

    cl::Program build(const char* source) const {
        return ProgramCache(device.context(), device.info().handle).get(source, "");
    }

    std::vector<cl_uint> countTo(cl_uint length, std::size_t guess = 0) const {
        const cl::CommandQueue queue = device.makeQueue();
        cl::Kernel kernel(build(countingSource), "count");
        ResultList<cl_uint> list(device, queue);
        do {
            launch(queue, kernel, {1}, {1}, length, list.buffer(), list.capacity());
            list.enqueueFetch(guess);
            queue.finish();
        } while (!list.complete());
        return {list.items().begin(), list.items().end()};
    }

    Device device{chooseDevice("")};
    std::filesystem::path cache = testing::TempDir() + "blobscope-compute-" + std::to_string(getpid());
};

TEST_F(Compute, ChoosesByPartOfANameInAnyCase) {
    std::string wish = device.info().name.substr(1);
    for (char& letter : wish) letter = static_cast<char>(std::toupper(letter));
    EXPECT_EQ(chooseDevice(wish).name, device.info().name);
    EXPECT_EQ(chooseDevice(device.info().gpu ? "gpu" : "cpu").name, device.info().name);
}

TEST_F(Compute, AnUnknownDeviceListsTheKnownOnes) {
    EXPECT_THAT([] { chooseDevice("abacus"); },
                ThrowsMessage<Error>(AllOf(HasSubstr("abacus"), HasSubstr(device.info().name))));
}

TEST_F(Compute, ABuildFailureQuotesTheCompiler) {
    EXPECT_THAT([&] { build("kernel void broken() { undeclaredName = 1; }"); },
                ThrowsMessage<Error>(HasSubstr("undeclaredName")));
}

TEST_F(Compute, ABufferPastTheDevicesLimitIsRefusedInWords) {
    EXPECT_THAT([&] { device.makeBuffer(std::size_t{1} << 50); },
                ThrowsMessage<Error>(HasSubstr("scale it down")));
}

TEST_F(Compute, ADamagedCacheIsBuiltAgain) {
    const std::vector<cl_uint> expected{0, 1, 2};
    EXPECT_EQ(countTo(3), expected);
    const std::filesystem::path file = *std::filesystem::directory_iterator(cacheFolder() / "kernels");
    const auto written = std::filesystem::last_write_time(file);
    EXPECT_EQ(countTo(3), expected);
    EXPECT_EQ(std::filesystem::last_write_time(file), written);
    for (const std::size_t cut : {100, 0}) {
        std::filesystem::resize_file(file, cut);
        EXPECT_EQ(countTo(3), expected);
        EXPECT_GT(std::filesystem::file_size(file), cut);
    }
}

TEST_F(Compute, AListOfAnyLengthArrivesWholeWhateverTheGuess) {
    for (const cl_uint length : {0, 10, 4096, 4097, 100'000}) {
        for (const std::size_t guess : {0, 5, 1'000'000}) {
            const std::vector<cl_uint> items = countTo(length, guess);
            ASSERT_EQ(items.size(), length);
            for (cl_uint i = 0; i < length; ++i) ASSERT_EQ(items[i], i);
        }
    }
}

TEST_F(Compute, FrameMemoryIsRecycledAndOutlivesItsDevice) {
    const FrameAllocator allocate = Device(device.info()).frameAllocator();
    const std::uint8_t* first = allocate(5000)->bytes().data();
    const auto again = allocate(5000);
    EXPECT_EQ(again->bytes().data(), first);
    EXPECT_NE(allocate(5000)->bytes().data(), first);
    EXPECT_EQ(allocate(64)->bytes().size(), 64);
}

}  // namespace
}  // namespace blobscope
