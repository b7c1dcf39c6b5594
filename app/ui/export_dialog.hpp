#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ui/whole_file_job.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// "Process the whole file" and "Export video": which files to write, then progress, then the outcome.
class ExportDialog {
public:
    void draw(Workspace& work);
    bool busy() const { return job_ != nullptr; }

private:
    struct Row {
        std::string_view key;
        std::string_view label;
        std::string_view help;
        std::optional<Content> content;
        std::string_view suffix;
        std::vector<std::string_view> endings;
        std::size_t ending = 0;
        bool wanted = false;
    };

    static std::vector<Row> offeredRows();
    std::vector<ExportFile> wantedFiles() const;
    void prepare(Workspace& work);
    void drawRow(Row& row) const;
    void drawChoices(Workspace& work);
    void start(Workspace& work);
    void drawProgress();
    void followJob(Workspace& work);

    bool open_ = false;
    bool forVideo_ = false;
    std::string address_;
    std::string folder_;
    std::string name_;
    std::vector<Row> rows_ = offeredRows();
    bool overwrite_ = false;
    std::string seconds_ = "10";  // of a source without an end
    std::optional<std::int64_t> frameLimit_;
    std::string problem_;
    std::unique_ptr<WholeFileJob> job_;
};

}  // namespace blobscope::ui
