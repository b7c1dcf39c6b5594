#include "ui/export_dialog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/files.hpp"
#include "core/text.hpp"
#include "media/picture_file.hpp"
#include "ui/source_panel.hpp"
#include "ui/widgets.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

void drawFormLabel(std::string_view text) {
    drawText(reserve(px(84), controlHeight()), text, color::label);
    ImGui::SameLine();
}

bool isEndless(const SessionStatus& status) {
    return status.address == "demo";
}

// The job starts from the background that the user captured, as the window does.
Settings settingsForJob(Workspace& work) {
    Settings settings = work.settings();
    if (work.capturedBackground) {
        std::filesystem::create_directories(cacheFolder());
        settings.detect.backgroundFile = cacheFolder() / "captured-background.png";
        writePng(settings.detect.backgroundFile, work.capturedBackground);
    }
    return settings;
}

bool anyExists(const std::vector<ExportFile>& files) {
    std::error_code ignored;
    return std::ranges::any_of(
        files, [&](const ExportFile& file) { return std::filesystem::exists(file.path, ignored); });
}

}  // namespace

std::vector<ExportDialog::Row> ExportDialog::offeredRows() {
    return {{"blobs",
             "Blobs",
             "A row for each subject in each frame. .txt is MOTChallenge text.",
             Content::blobs,
             "-blobs",
             {".csv", ".jsonl", ".txt"}},
            {"points",
             "Points",
             "Every point of every frame. This can be large.",
             Content::points,
             "-points",
             {".csv", ".npz", ".ply"}},
            {"outlines",
             "Outlines",
             "Each blob's polygon and holes.",
             Content::outlines,
             "-outlines",
             {".jsonl"}},
            {"record",
             "Recording",
             "All of the above in one compact file that replays.",
             Content::recording,
             "",
             {".blobs"}},
            {"video",
             "Video",
             "The picture with its overlay and sound, at full size.",
             std::nullopt,
             "-tracked",
             {".mp4", ".mov", ".mkv"}}};
}

std::vector<ExportFile> ExportDialog::wantedFiles() const {
    std::vector<ExportFile> files;
    for (const Row& row : rows_) {
        const std::string name = fmt::format("{}{}{}", name_, row.suffix, row.endings[row.ending]);
        if (row.wanted) files.push_back({row.content, (std::filesystem::path(folder_) / name).string()});
    }
    return files;
}

void ExportDialog::prepare(Workspace& work) {
    open_ = true;
    forVideo_ = std::exchange(work.dialog, Dialog::none) == Dialog::exportVideo;
    overwrite_ = false;
    problem_.clear();
    for (Row& row : rows_) row.wanted = row.key == (forVideo_ ? "video" : "blobs");
    if (std::exchange(address_, work.status.address) == work.status.address) return;
    const std::filesystem::path source = work.state.source;
    std::error_code ignored;
    folder_ = (source.is_absolute() ? source.parent_path() : std::filesystem::current_path(ignored)).string();
    name_ = std::filesystem::path(sourceTitle(work.status)).stem().string();
}

void ExportDialog::drawRow(Row& row) const {
    drawFormLabel(row.label);
    tooltip(row.label, row.help);
    const std::string name = fmt::format("export.{}", row.key);
    toggle(name, row.wanted);
    tooltip(row.label, row.help);
    ImGui::SameLine();
    const Disabled disabled(!row.wanted);
    drawText(reserve(ImGui::GetContentRegionAvail().x - px(88), controlHeight()),
             name_ + std::string(row.suffix), color::text, 1);
    ImGui::SameLine();
    if (!beginDropdown(name + ".format", row.endings[row.ending], ImGui::GetContentRegionAvail().x)) return;
    for (std::size_t i = 0; i < row.endings.size(); ++i) {
        if (entry(name + std::string(row.endings[i]), row.endings[i], i == row.ending)) row.ending = i;
    }
    ImGui::EndPopup();
}

void ExportDialog::start(Workspace& work) {
    problem_.clear();
    try {
        frameLimit_.reset();
        if (isEndless(work.status)) {
            const double seconds = parseNumber(trim(seconds_)).value_or(0);
            if (seconds < 0.1 || seconds > 86400)
                throw UsageError("Give a length from 0.1 to 86400 seconds.");
            frameLimit_ = std::llround(seconds * work.status.source.frameRate);
        }
        job_ = std::make_unique<WholeFileJob>(work.display.device, settingsForJob(work),
                                              ExportOrder{address_, wantedFiles(), overwrite_, frameLimit_});
        work.session.setPaused(true);
    } catch (const std::exception& error) {
        problem_ = error.what();
    }
}

void ExportDialog::drawChoices(Workspace& work) {
    drawFormLabel("Folder");
    liveTextField("export.folder", folder_, ImGui::GetContentRegionAvail().x - controlHeight());
    ImGui::SameLine(0, 0);
    if (iconButton("export.browse", Icon::folder)) {
        work.chooser.ask({.goal = FileChooser::Goal::chooseFolder,
                          .title = "Where to write the files",
                          .start = folder_,
                          .accept = [this](const std::string& path) { folder_ = path; }});
    }
    drawFormLabel("Name");
    liveTextField("export.name", name_, ImGui::GetContentRegionAvail().x);
    if (isEndless(work.status)) {
        drawFormLabel("Length, s");
        liveTextField("export.seconds", seconds_, px(82));
    }
    ImGui::Spacing();
    for (Row& row : rows_) drawRow(row);
    ImGui::Spacing();
    if (!problem_.empty()) {
        paragraph(problem_, color::danger);
        landmark("export.problem", problem_);
    }

    const std::vector<ExportFile> files = wantedFiles();
    const bool clashes = anyExists(files);
    overwrite_ &= clashes;
    if (clashes) {
        toggle("export.replace", overwrite_);
        ImGui::SameLine();
    }
    drawText(reserve(ImGui::GetContentRegionAvail().x - px(176), controlHeight()),
             clashes ? "Replace what exists already" : "", color::warning);
    ImGui::SameLine();
    if (button("export.cancel", "Cancel", px(82))) open_ = false;
    ImGui::SameLine();
    const Disabled disabled(files.empty() || name_.empty() || clashes != overwrite_);
    if (button("export.start", "Start", px(82), Emphasis::strong)) start(work);
}

void ExportDialog::drawProgress() {
    const SessionStatus status = job_->session().status();
    const std::optional<std::int64_t> total = frameLimit_ ? frameLimit_ : status.source.frameCount;
    const auto done = static_cast<double>(status.frames);
    const double share = std::min(done / static_cast<double>(total.value_or(INT64_MAX)), 1.0);
    std::string text = status.detail;
    if (status.frames > 0)
        text = fmt::format("{} frames  ·  {:.0f} fps", countText(status.frames), status.framesPerSecond);
    if (status.frames > 0 && total) {
        text += fmt::format("  ·  {} left",
                            clockText(fromSeconds(toSeconds(job_->elapsed()) * (1 - share) / share)));
    }
    const Rect bar = reserve(0, px(10));
    fillRect(bar, color::field);
    fillRect(Rect(bar).cutLeft(std::max(bar.width() * static_cast<float>(share), px(8))), color::accent);
    ImGui::Spacing();
    const Rect line = reserve(ImGui::GetContentRegionAvail().x - px(88), controlHeight());
    drawText(line, job_->cancelled() ? "Finishing the files…" : text, color::label);
    landmark("export.progress", line, std::to_string(status.frames));
    ImGui::SameLine();
    if (button("export.stop", "Cancel", px(82))) job_->cancel();
}

void ExportDialog::followJob(Workspace& work) {
    if (!std::exchange(open_, true)) job_->cancel();
    const std::optional<bool> succeeded = job_->outcome();
    work.addMarks(job_->session().takeMarks());
    for (Notice& notice : job_->session().takeNotices()) {
        if (notice.level == Notice::Level::error) problem_ = notice.text;
        if (notice.level == Notice::Level::warning) work.messages.add(std::move(notice));
    }
    if (!succeeded) return;
    const SessionStatus status = job_->session().status();
    job_.reset();
    open_ = !*succeeded;
    if (!*succeeded) return;
    std::vector<std::string> names;
    for (const ExportFile& file : wantedFiles()) names.push_back(file.path);
    work.messages.inform(fmt::format("{} {} frames to {}",
                                     status.finished ? "Wrote all" : "Cancelled after writing",
                                     countText(status.frames), fmt::join(names, ", ")));
}

void ExportDialog::draw(Workspace& work) {
    if (work.dialog == Dialog::exportFiles || work.dialog == Dialog::exportVideo) prepare(work);
    if (job_) followJob(work);
    // It steps aside for the folder chooser.
    bool shown = open_ && !work.chooser.isOpen();
    if (!beginDialog("export", forVideo_ ? "Export video" : "Process the whole file", px(520), shown)) return;
    open_ = shown;
    job_ ? drawProgress() : drawChoices(work);
    ImGui::EndPopup();
}

}  // namespace blobscope::ui
