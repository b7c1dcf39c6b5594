#include "media/stream_pace.hpp"

#include <gtest/gtest.h>

namespace blobscope {
namespace {

using namespace std::chrono_literals;
using Verdict = DownloadCheck::Verdict;

// For 25 fps, of which `burst` frames come at once and the rest at this multiple of real time.
Verdict verdictOn(bool namesFile, int burst, double pace) {
    DownloadCheck check(namesFile);
    Clock::time_point now;
    Verdict verdict = Verdict::undecided;
    for (int frame = 0; verdict == Verdict::undecided; ++frame) {
        const Time wait = frame < burst ? Time(0) : fromSeconds(0.04 / pace);
        verdict = check.add({now += wait, wait, frame * 40ms, 10'000});
    }
    return verdict;
}

TEST(DownloadCheck, TakesWhatKeepsStepWithTheClockForLive) {
    for (const bool namesFile : {false, true}) {
        EXPECT_EQ(verdictOn(namesFile, 0, 1), Verdict::live);
        EXPECT_EQ(verdictOn(namesFile, 250, 1), Verdict::live);
        EXPECT_EQ(verdictOn(namesFile, 0, 10), Verdict::download);
        EXPECT_EQ(verdictOn(namesFile, 100'000, 1), Verdict::download);
    }
}

TEST(DownloadCheck, GoesByTheNameWhereACameraMayStateAWrongRate) {
    for (const double pace : {0.02, 0.5, 2.4}) {
        EXPECT_EQ(verdictOn(false, 0, pace), Verdict::live);
        EXPECT_EQ(verdictOn(true, 0, pace), Verdict::download);
    }
}

TEST(StreamPatience, FollowsTheWaitsThatAStreamHasShown) {
    StreamPatience patience;
    EXPECT_EQ(patience.limit(25), 30s);
    for (int i = 0; i < 10; ++i) patience.noteWait(2s);
    EXPECT_EQ(patience.limit(25), 6s);
    for (int i = 0; i < 200; ++i) patience.noteWait(40ms);
    EXPECT_EQ(patience.limit(25), 1500ms);
}

}  // namespace
}  // namespace blobscope
