#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace blobscope::ui {

struct FolderEntry {
    std::string name;
    bool isFolder = false;
    std::uintmax_t bytes = 0;
};

// Folders first, then the files with one of the endings (or any, if there are none). Hidden ones are left
// out. Throws an Error if the folder cannot be read.
std::vector<FolderEntry> listFolder(const std::filesystem::path& folder,
                                    const std::vector<std::string>& endings);

// A dialog inside the window, so that it needs nothing of the desktop.
class FileChooser {
public:
    enum class Goal { openFile, openSource, saveFile, chooseFolder };

    struct Request {
        Goal goal = Goal::openFile;
        std::string title;
        std::vector<std::string> endings;  // the first is added to a saved name that lacks it
        std::filesystem::path start;       // a file or a folder; empty goes on where the user was
        // If it throws, the dialog stays and shows why.
        std::function<void(const std::string&)> accept;
    };

    void ask(Request request);
    void draw();
    bool isOpen() const { return open_; }

private:
    void enter(const std::filesystem::path& folder);
    void submit();
    void choose(const std::string& choice);
    void drawPlaces();
    void drawEntries();
    void drawAnswer();

    Request request_;
    bool open_ = false;
    bool focusName_ = false;
    bool allFiles_ = false;
    std::filesystem::path folder_;
    std::vector<FolderEntry> entries_;
    std::string name_;
    std::string replaces_;  // the name that the user was warned about
    std::string problem_;
};

}  // namespace blobscope::ui
