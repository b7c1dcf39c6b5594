#pragma once

#include <filesystem>
#include <string>

#include "settings/settings.hpp"
#include "ui/history.hpp"

namespace blobscope::ui {

// The settings being edited, the preset that they started from, and the way back.
class Tuning {
public:
    Tuning(const Settings& settings, const std::string& preset);

    Settings& settings() { return now_.settings; }
    const Settings& settings() const { return now_.settings; }

    // A built-in name, or the absolute path of a file.
    const std::string& preset() const { return now_.preset; }
    bool presetIsFile() const;
    // What a reset goes back to.
    const Settings& baseline() const { return now_.baseline; }
    bool differsFromPreset() const;

    // Throws a UsageError, and then changes nothing.
    void loadPreset(const std::string& nameOrFile);
    void savePresetAs(const std::filesystem::path& path);

    // Takes in what someone else has changed between the two. Undo leaves that alone, and of an option that
    // both have changed, the user's value stays.
    void adoptChanges(const Settings& before, const Settings& after);

    // Makes the edits since the last call one step to undo.
    void commit() { history_.record(now_); }
    bool canUndo() const { return history_.canUndo(); }
    bool canRedo() const { return history_.canRedo(); }
    void undo();
    void redo();

private:
    struct Snapshot {
        Settings settings;
        std::string preset;
        Settings baseline;

        bool operator==(const Snapshot&) const = default;
    };

    static Snapshot restore(const Settings& settings, const std::string& preset);

    Snapshot now_;
    History<Snapshot> history_;
};

}  // namespace blobscope::ui
