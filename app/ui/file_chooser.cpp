#include "ui/file_chooser.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "ui/widgets.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {

namespace fs = std::filesystem;

namespace {

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

fs::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home ? home : "/";
}

fs::path workingFolder() {
    std::error_code gone;
    return fs::current_path(gone);
}

bool drawFolderEntry(const FolderEntry& item, bool selected) {
    Rect row = nextPlace(ImGui::GetContentRegionAvail().x, px(22));
    const bool clicked = hotspot("chooser.entry." + item.name, row);
    if (selected || ImGui::IsItemHovered()) fillRect(row, selected ? color::accentFill : color::field);
    drawIcon(item.isFolder ? Icon::folder : Icon::file, row.cutLeft(px(30)).center(),
             item.isFolder ? color::accent : color::dim);
    const Rect size = row.cutRight(px(84)).inset(px(8), 0);
    if (!item.isFolder) drawText(size, bytesText(item.bytes), selected ? color::text : color::dim, 1);
    drawText(row, item.name);
    return clicked;
}

}  // namespace

std::vector<FolderEntry> listFolder(const fs::path& folder, const std::vector<std::string>& endings) {
    std::error_code error;
    std::vector<FolderEntry> entries;
    for (fs::directory_iterator item(folder, error), end; !error && item != end; item.increment(error)) {
        std::error_code unreadable;
        FolderEntry found{item->path().filename().string(), item->is_directory(unreadable)};
        const bool wanted = endings.empty() || std::ranges::count(endings, endingOf(item->path())) > 0;
        if (found.name.starts_with('.') || !(found.isFolder || wanted)) continue;
        if (const std::uintmax_t bytes = item->file_size(unreadable); !unreadable) found.bytes = bytes;
        entries.push_back(std::move(found));
    }
    if (error) throw Error("Cannot read {}: {}. Choose another folder.", folder.string(), error.message());
    std::ranges::sort(entries, {},
                      [](const FolderEntry& item) { return std::pair(!item.isFolder, toLower(item.name)); });
    return entries;
}

void FileChooser::ask(Request request) {
    request_ = std::move(request);
    open_ = true;
    allFiles_ = false;
    const fs::path& start = request_.start;
    fs::path folder = isFolder(start) ? start : start.parent_path();
    if (!isFolder(folder)) folder = isFolder(folder_) ? folder_ : workingFolder();
    enter(folder);
    if (request_.goal == Goal::saveFile) name_ = start.filename().string();
}

void FileChooser::enter(const fs::path& folder) {
    problem_.clear();
    replaces_.clear();
    focusName_ = true;
    if (request_.goal != Goal::saveFile) name_.clear();
    try {
        entries_ = listFolder(folder, allFiles_ ? std::vector<std::string>() : request_.endings);
        folder_ = fs::canonical(folder);
    } catch (const std::exception& error) {
        problem_ = error.what();
    }
}

void FileChooser::choose(const std::string& choice) {
    try {
        request_.accept(choice);
        open_ = false;
    } catch (const std::exception& error) {
        problem_ = error.what();
    }
}

void FileChooser::submit() {
    focusName_ = true;
    fs::path path = name_.starts_with("~/") ? homeFolder() / name_.substr(2) : folder_ / name_;
    if (request_.goal == Goal::chooseFolder && isFolder(path))
        return choose(path.lexically_normal().string());
    if (isFolder(path)) {
        name_.clear();
        return enter(path);
    }
    const bool saving = request_.goal == Goal::saveFile;
    if (saving && endingOf(path) != request_.endings.front()) path += request_.endings.front();
    std::error_code ignored;
    const bool exists = fs::exists(path, ignored);
    if (saving && exists && replaces_ != name_) {
        replaces_ = name_;
        problem_ = path.filename().string() + " exists. Replace it, or type another name.";
    } else if (saving || (exists && request_.goal != Goal::chooseFolder)) {
        choose(path.lexically_normal().string());
    } else {
        problem_ = "There is no such file or folder. Pick one from the list, or type its full path.";
    }
}

void FileChooser::drawPlaces() {
    if (iconButton("chooser.up", Icon::up)) enter(folder_.parent_path());
    tooltip("Parent folder");
    ImGui::SameLine();
    const float placesWidth = px(90);
    const float width = ImGui::GetContentRegionAvail().x - placesWidth - ImGui::GetStyle().ItemSpacing.x;
    if (const auto typed = textField("chooser.folder", folder_.string(), width)) enter(*typed);
    ImGui::SameLine();
    if (!beginDropdown("chooser.places", "Places", placesWidth)) return;
    const fs::path home = homeFolder();
    for (const fs::path& place : {workingFolder(), home, home / "Videos", home / "Pictures",
                                  home / "Downloads", home / "Desktop", fs::path("/media"), fs::path("/")}) {
        if (isFolder(place) && entry("chooser.place." + place.string(), place.string())) enter(place);
    }
    ImGui::EndPopup();
}

void FileChooser::drawEntries() {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::panel);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::PushID(folder_.c_str());
    beginPaddedChild("entries", {0, std::min(px(380), ImGui::GetIO().DisplaySize.y - px(230))});
    if (entries_.empty()) drawText(reserve(0, px(60)), "Nothing of this kind here", color::dim, 0.5F);
    std::optional<FolderEntry> opened;
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(entries_.size()));
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
            const FolderEntry& item = entries_[row];
            const bool clicked = drawFolderEntry(item, item.name == name_);
            if (clicked && (!item.isFolder || request_.goal != Goal::saveFile)) name_ = item.name;
            if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) opened = item;
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    if (!opened) return;
    if (opened->isFolder) return enter(folder_ / opened->name);
    name_ = opened->name;
    submit();
}

void FileChooser::drawAnswer() {
    if (focusName_ && !ImGui::IsAnyMouseDown() && !ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
        focusName_ = false;
    }
    bool submitted =
        liveTextField("chooser.name", name_, ImGui::GetContentRegionAvail().x, "Name or full path");
    if (!problem_.empty()) {
        paragraph(problem_, color::warning);
        landmark("chooser.problem", problem_);
    }
    if (toggle("chooser.all", allFiles_)) enter(folder_);
    ImGui::SameLine();
    const bool offersFolder = request_.goal == Goal::openSource;
    drawText(reserve(ImGui::GetContentRegionAvail().x - px(offersFolder ? 342 : 176), controlHeight()),
             "All files", color::label);
    ImGui::SameLine();
    if (offersFolder) {
        if (button("chooser.images", "Open folder of images", px(160))) {
            choose((!name_.empty() && isFolder(folder_ / name_) ? folder_ / name_ : folder_).string());
        }
        ImGui::SameLine();
    }
    if (button("chooser.cancel", "Cancel", px(82))) open_ = false;
    ImGui::SameLine();
    const char* verb = request_.goal == Goal::chooseFolder ? "Choose" : "Open";
    if (request_.goal == Goal::saveFile) verb = !name_.empty() && replaces_ == name_ ? "Replace" : "Save";
    submitted |= button("chooser.accept", verb, px(82), Emphasis::strong);
    if (submitted) submit();
}

void FileChooser::draw() {
    if (!beginDialog("chooser", request_.title, px(680), open_)) return;
    drawPlaces();
    drawEntries();
    drawAnswer();
    ImGui::EndPopup();
}

}  // namespace blobscope::ui
