#include "pipeline/session.hpp"

#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "compute/device.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

using namespace std::chrono_literals;

// Keeps its results, and fails when it has `capacity` of them.
class KeepingSink final : public Sink {
public:
    KeepingSink(std::vector<ResultPtr>& results, std::size_t capacity)
        : results_(results), capacity_(capacity) {}

    Needs needs(const Settings& /*settings*/) const override { return {}; }
    void push(const Frame& /*picture*/, const ResultPtr& result, Pace /*pace*/) override {
        if (results_.size() == capacity_) throw Error("the disk is full");
        results_.push_back(result);
    }
    void close() override {}
    SinkStatus status() const override { return {}; }

private:
    std::vector<ResultPtr>& results_;
    std::size_t capacity_;
};

class SessionTest : public testing::Test {
protected:
    void open(SessionOptions options, std::size_t capacity = SIZE_MAX) {
        options.outputs.emplace_back([this, capacity](const RunInfo&, const auto& /*gate*/) {
            return std::make_unique<KeepingSink>(results, capacity);
        });
        session = std::make_unique<Session>(std::make_shared<Device>(chooseDevice("")),
                                            withBuiltInPreset({}, "raw"), std::move(options));
        session->setViewNeeds({.result = {.points = true}});
        session->open("demo");
    }

    View viewWhere(const std::function<bool(const View&)>& holds) {
        for (const auto deadline = Clock::now() + 120s; Clock::now() < deadline;
             std::this_thread::sleep_for(1ms)) {
            if (const std::optional<View> view = session->takeView(); view && holds(*view)) return *view;
        }
        throw Error("no such view came");
    }

    View viewOfFrame(std::int64_t index) {
        return viewWhere([&](const View& view) { return view.result->sourceFrame == index; });
    }

    std::vector<std::int64_t> framesOut() const {
        std::vector<std::int64_t> frames(results.size());
        std::ranges::transform(results, frames.begin(), &FrameResult::frame);
        return frames;
    }

    std::vector<ResultPtr> results;
    std::unique_ptr<Session> session;
};

TEST_F(SessionTest, OutputsGetExactlyTheRange) {
    open({.range = {.firstFrame = 3, .lastFrame = 5}});
    ASSERT_TRUE(session->waitUntilFinished(120s));
    EXPECT_TRUE(session->finish());
    EXPECT_THAT(framesOut(), testing::ElementsAre(3, 4, 5));
}

TEST_F(SessionTest, AFailedOutputEndsAFileRun) {
    open({}, 2);
    ASSERT_TRUE(session->waitUntilFinished(120s));
    EXPECT_FALSE(session->finish());
    EXPECT_THAT(session->takeNotices(),
                testing::ElementsAre(testing::Field(&Notice::text, "the disk is full")));
}

TEST_F(SessionTest, AnEmptyRangeFails) {
    open({.range = {.firstFrame = 5, .to = 10ms}});
    ASSERT_TRUE(session->waitUntilFinished(120s));
    EXPECT_FALSE(session->finish());
    EXPECT_THAT(session->status().detail, testing::HasSubstr("the range holds no frame"));
    EXPECT_FALSE(session->status().outputsBegan);
}

// A recording whose disk does not answer until it is told to.
class StalledRecording final : public Sink {
public:
    StalledRecording(std::promise<void>& closing, std::shared_future<void> resumed)
        : closing_(closing), resumed_(std::move(resumed)) {}

    Needs needs(const Settings& /*settings*/) const override { return {}; }
    void push(const Frame& /*picture*/, const ResultPtr& /*result*/, Pace /*pace*/) override {}
    void close() override {
        closing_.set_value();
        resumed_.wait();
    }
    SinkStatus status() const override { return {}; }

private:
    std::promise<void>& closing_;
    std::shared_future<void> resumed_;
};

TEST_F(SessionTest, FramesGoOnWhileARecordingWaitsForItsDisk) {
    std::promise<void> closing;
    std::promise<void> resume;
    open({.interactive = true, .recording = [&](const RunInfo&, const auto& /*gate*/) {
              return std::make_unique<StalledRecording>(closing, resume.get_future().share());
          }});
    viewWhere([](const View&) { return true; });
    session->stopRecording();
    closing.get_future().wait();
    const std::int64_t frames = session->status().frames;
    EXPECT_NO_THROW(viewWhere([&](const View& view) { return view.result->frame > frames + 5; }));
    EXPECT_TRUE(session->status().recording);
    resume.set_value();
    EXPECT_TRUE(session->finish());
    EXPECT_FALSE(session->status().recording);
}

TEST_F(SessionTest, ASettingChangedWhilePausedShowsWithoutReachingTheOutputs) {
    open({.interactive = true});
    viewWhere([](const View&) { return true; });
    session->setPaused(true);
    session->editSettings([](Settings& settings) { settings.detect.threshold = 0; });
    const View none =
        viewWhere([](const View& view) { return view.result->settings->detect.threshold == 0; });
    session->editSettings([](Settings& settings) { settings.detect.threshold = 200; });
    const View many =
        viewWhere([](const View& view) { return view.result->settings->detect.threshold == 200; });
    EXPECT_EQ(none.pointCount, 0U);
    EXPECT_GT(many.pointCount, 0U);
    EXPECT_EQ(many.result->frame, none.result->frame);

    session->step(1);
    viewOfFrame(many.result->frame + 1);
    EXPECT_TRUE(session->finish());
    ASSERT_EQ(std::ssize(results), many.result->frame + 2);
    EXPECT_EQ(results.back()->frame, many.result->frame + 1);
}

TEST_F(SessionTest, TheWindowsSessionOutlastsABadSource) {
    open({.interactive = true});
    session->open("no such file.mp4");
    const auto deadline = Clock::now() + 120s;
    while (session->status().state != SourceState::failed && Clock::now() < deadline)
        std::this_thread::sleep_for(1ms);
    EXPECT_THAT(session->status().detail, testing::HasSubstr("no such file.mp4"));
    EXPECT_FALSE(session->status().finished);
    session->open("demo");
    EXPECT_TRUE(viewWhere([](const View&) { return true; }).picture);
    EXPECT_TRUE(session->finish());
}

}  // namespace
}  // namespace blobscope
