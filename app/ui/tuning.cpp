#include "ui/tuning.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "settings/option.hpp"
#include "settings/presets.hpp"

namespace blobscope::ui {
namespace {

std::string fullPresetName(const std::string& nameOrFile) {
    for (const BuiltInPreset& preset : builtInPresets()) {
        if (preset.name == toLower(trim(nameOrFile))) return std::string(preset.name);
    }
    return std::filesystem::absolute(nameOrFile).string();
}

}  // namespace

Tuning::Snapshot Tuning::restore(const Settings& settings, const std::string& preset) {
    try {
        const Settings baseline = withPreset({}, preset);
        return {settings, fullPresetName(preset), baseline};
    } catch (const UsageError&) {
        // The settings outlive a preset file that was moved or spoilt since.
        return {settings, "auto", {}};
    }
}

Tuning::Tuning(const Settings& settings, const std::string& preset)
    : now_(restore(settings, preset)), history_(now_) {}

bool Tuning::presetIsFile() const {
    return std::filesystem::path(now_.preset).is_absolute();
}

bool Tuning::differsFromPreset() const {
    if (presetIsFile()) return now_.settings != now_.baseline;
    // A built-in preset has no say in the masks.
    DetectSettings detect = now_.settings.detect;
    detect.include.clear();
    detect.exclude.clear();
    return detect != now_.baseline.detect || now_.settings.track != now_.baseline.track ||
           now_.settings.outline != now_.baseline.outline;
}

void Tuning::loadPreset(const std::string& nameOrFile) {
    now_ = restore(withPreset(now_.settings, nameOrFile), nameOrFile);
}

void Tuning::savePresetAs(const std::filesystem::path& path) {
    savePreset(now_.settings, path);
    now_.preset = std::filesystem::absolute(path).string();
    now_.baseline = now_.settings;
}

void Tuning::adoptChanges(const Settings& before, const Settings& after) {
    if (before == after) return;
    for (const Option& option : options()) {
        const Field& field = option.field;
        const Value value = field.get(after);
        if (value == field.get(before)) continue;
        if (field.get(now_.settings) == field.get(before)) field.set(now_.settings, value);
        history_.changeAll([&](Snapshot& step) { field.set(step.settings, value); });
    }
}

void Tuning::undo() {
    commit();
    now_ = history_.undo();
}

void Tuning::redo() {
    commit();
    now_ = history_.redo();
}

}  // namespace blobscope::ui
