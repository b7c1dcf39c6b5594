#include "ui/shape_edits.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "settings/option.hpp"

namespace blobscope::ui {
namespace {

std::string freshZoneName(const std::vector<Zone>& zones) {
    for (std::size_t number = zones.size() + 1;; ++number) {
        std::string name = "zone" + std::to_string(number);
        if (std::ranges::count(zones, name, &Zone::name) == 0) return name;
    }
}

template <typename Item>
void putItem(std::vector<Item>& items, std::size_t index, const Item& item, bool removes) {
    if (index >= items.size()) {
        if (!removes) items.push_back(item);
    } else if (removes) {
        items.erase(items.begin() + index);
    } else {
        items[index] = item;
    }
}

}  // namespace

std::vector<Polygon> shapesOf(const Settings& settings, ShapeKind kind) {
    const CalibrationSettings& calibration = settings.calibration;
    std::vector<Polygon> shapes;
    switch (kind) {
        case ShapeKind::include: return settings.detect.include;
        case ShapeKind::exclude: return settings.detect.exclude;
        case ShapeKind::corners: return {calibration.corners};
        case ShapeKind::zone:
            for (const Zone& zone : calibration.zones) shapes.push_back(zone.polygon);
            break;
        case ShapeKind::scale:
            if (!calibration.scaleLine.empty()) shapes.push_back(calibration.scaleLine);
            break;
    }
    return shapes;
}

void putShape(Settings& settings, ShapeKind kind, std::size_t index, const Polygon& shape) {
    Settings edited = settings;
    std::vector<Zone>& zones = edited.calibration.zones;
    switch (kind) {
        case ShapeKind::include: putItem(edited.detect.include, index, shape, shape.empty()); break;
        case ShapeKind::exclude: putItem(edited.detect.exclude, index, shape, shape.empty()); break;
        case ShapeKind::zone:
            putItem(zones, index, {index < zones.size() ? zones[index].name : freshZoneName(zones), shape},
                    shape.empty());
            break;
        case ShapeKind::corners:
            edited.calibration.corners = shape.empty() ? CalibrationSettings().corners : shape;
            break;
        case ShapeKind::scale: edited.calibration.scaleLine = shape; break;
    }
    // Through the option, which holds the limits.
    constexpr std::array keys{"include", "exclude", "zone", "corners", "scale-line"};
    const Option& option = findOption(keys.at(static_cast<std::size_t>(kind)));
    assign(settings, option, option.field.get(edited));
}

}  // namespace blobscope::ui
