#include <linux/videodev2.h>

#include <algorithm>

#include "core/text.hpp"
#include "media/v4l2_device.hpp"

namespace blobscope {
namespace {

// As v4l2-ctl spells it: "White Balance, Automatic" is white_balance_automatic.
std::string keyFor(std::string_view label) {
    std::string key;
    for (const char letter : toLower(label)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            key += letter;
        } else if (!key.empty() && key.back() != '_') {
            key += '_';
        }
    }
    if (key.ends_with('_')) key.pop_back();
    return key;
}

std::optional<CameraControl::Type> typeOf(const v4l2_queryctrl& query) {
    constexpr std::uint32_t noSetting = V4L2_CTRL_FLAG_DISABLED | V4L2_CTRL_FLAG_READ_ONLY |
                                        V4L2_CTRL_FLAG_WRITE_ONLY | V4L2_CTRL_FLAG_HAS_PAYLOAD;
    if ((query.flags & noSetting) != 0) return std::nullopt;
    switch (query.type) {
        case V4L2_CTRL_TYPE_INTEGER: return CameraControl::Type::number;
        case V4L2_CTRL_TYPE_BOOLEAN: return CameraControl::Type::toggle;
        case V4L2_CTRL_TYPE_MENU:
        case V4L2_CTRL_TYPE_INTEGER_MENU: return CameraControl::Type::menu;
        default: return std::nullopt;
    }
}

std::map<int, std::string> menuOf(const V4l2Device& device, const v4l2_queryctrl& query) {
    std::map<int, std::string> menu;
    for (int index = query.minimum; index <= query.maximum; ++index) {
        v4l2_querymenu item{.id = query.id, .index = static_cast<std::uint32_t>(index)};
        if (!device.ask(VIDIOC_QUERYMENU, &item)) continue;
        menu[index] = query.type == V4L2_CTRL_TYPE_MENU ? reinterpret_cast<const char*>(item.name)
                                                        : std::to_string(item.value);
    }
    return menu;
}

// Without values and menus, which take a trip over USB each.
std::vector<std::pair<v4l2_queryctrl, CameraControl>> queryControls(const V4l2Device& device) {
    std::vector<std::pair<v4l2_queryctrl, CameraControl>> controls;
    v4l2_queryctrl query{.id = V4L2_CTRL_FLAG_NEXT_CTRL};
    for (; device.ask(VIDIOC_QUERYCTRL, &query); query.id |= V4L2_CTRL_FLAG_NEXT_CTRL) {
        const std::optional<CameraControl::Type> type = typeOf(query);
        if (!type) continue;
        const std::string label = reinterpret_cast<const char*>(query.name);
        controls.emplace_back(query, CameraControl{.key = keyFor(label),
                                                   .label = label,
                                                   .type = *type,
                                                   .min = query.minimum,
                                                   .max = query.maximum,
                                                   .step = std::max(query.step, 1),
                                                   .initial = query.default_value,
                                                   .active = (query.flags & V4L2_CTRL_FLAG_INACTIVE) == 0});
    }
    return controls;
}

}  // namespace

std::vector<CameraControl> V4l2Device::controls() const {
    std::vector<CameraControl> controls;
    for (auto& [query, control] : queryControls(*this)) {
        v4l2_control current{.id = query.id};
        control.value = ask(VIDIOC_G_CTRL, &current) ? current.value : control.initial;
        if (control.type == CameraControl::Type::menu) control.menu = menuOf(*this, query);
        controls.push_back(std::move(control));
    }
    return controls;
}

std::vector<std::string> V4l2Device::setControls(const std::map<std::string, int>& values) const {
    if (values.empty()) return {};
    std::vector<std::string> notes;
    auto controls = queryControls(*this);
    // A camera refuses an exposure time until its automatic exposure is off, so switches go first.
    std::stable_partition(controls.begin(), controls.end(),
                          [](const auto& entry) { return entry.second.type != CameraControl::Type::number; });
    for (const auto& [query, control] : controls) {
        const auto wanted = values.find(control.key);
        if (wanted == values.end()) continue;
        v4l2_control change{.id = query.id,
                            .value = std::min(std::max(wanted->second, control.min), control.max)};
        if (!ask(VIDIOC_S_CTRL, &change)) {
            notes.push_back(
                fmt::format("the camera refuses {}={}; an automatic control may have to be off first",
                            control.key, wanted->second));
        } else if (wanted->second < control.min || wanted->second > control.max) {
            notes.push_back(fmt::format("the camera's {} runs from {} to {}, so it is set to {}", control.key,
                                        control.min, control.max, change.value));
        }
    }
    for (const auto& wanted : values) {
        if (std::ranges::none_of(controls,
                                 [&](const auto& entry) { return entry.second.key == wanted.first; }))
            notes.push_back(
                fmt::format("the camera has no control {}; v4l2-ctl --list-ctrls names them", wanted.first));
    }
    return notes;
}

std::vector<CameraMode> readCameraModes(const std::string& address) {
    return V4l2Device(address).modes();
}

std::vector<CameraControl> readCameraControls(const std::string& address) {
    return V4l2Device(address).controls();
}

void applyCameraControls(const std::string& address, const std::map<std::string, int>& values) {
    V4l2Device(address).setControls(values);
}

}  // namespace blobscope
