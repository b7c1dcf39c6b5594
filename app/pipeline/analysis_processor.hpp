#pragma once

#include <filesystem>
#include <future>
#include <vector>

#include "analysis/analyzer.hpp"
#include "pipeline/processor.hpp"
#include "pipeline/session_state.hpp"

namespace blobscope {

// Keeps an Analyzer supplied: with the session's device, the source's samples and the background picture.
// Picture files are read and written on the disk thread.
class AnalysisProcessor final : public Processor {
public:
    AnalysisProcessor(SessionState& session, TrackingStage& tracking, std::vector<Frame> samples,
                      const SourceInfo& source);

    bool prepare() override;
    Needs needs(Needs ofOutputs) const override;
    std::shared_ptr<const Settings> settings() override;
    void settingsChanged(const Settings& before) override;

    View process(const Delivery& delivery, bool shown) override;
    void complete(View& view, bool shown) override;

    void captureBackground();
    void relearnBackground();
    void saveBackground(const std::filesystem::path& png);

private:
    std::optional<View> repeat() override;

    Analyzer& analyzer();
    void adoptDevice();
    std::span<const Frame> samplesInForce() const;
    void startLoadingBackground();
    void adoptLoadedBackground();

    SessionState& session_;
    TrackingStage& tracking_;
    std::vector<Frame> samples_;
    bool singlePicture_;
    bool unrelatedPictures_;
    std::shared_ptr<const Settings> untracked_;  // for unrelated pictures, made from the next
    std::shared_ptr<const Settings> untrackedFrom_;
    std::shared_ptr<Device> device_;
    std::optional<Analyzer> analyzer_;
    std::future<Frame> loadingBackground_;
};

}  // namespace blobscope
