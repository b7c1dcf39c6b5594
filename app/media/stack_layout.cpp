#include "media/stack_layout.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace blobscope {
namespace {

std::int64_t countIn(std::string_view text, std::int64_t missing) {
    const std::optional<double> number = parseNumber(text);
    return number && *number >= 0 ? static_cast<std::int64_t>(std::min(*number, 1e6)) : missing;
}

std::int64_t sizeIn(std::string_view text) {
    return std::max<std::int64_t>(countIn(text, 1), 1);
}

// No unit means seconds. Nothing for a unit that is no time, such as "frame".
std::optional<double> secondsIn(std::string_view value, std::string_view unit) {
    static const std::map<std::string, double, std::less<>> units{
        {"", 1},        {"s", 1},       {"sec", 1},     {"second", 1},  {"ms", 1e-3},
        {"msec", 1e-3}, {"us", 1e-6},   {"usec", 1e-6}, {"µs", 1e-6},   {"\\u00b5s", 1e-6},
        {"ns", 1e-9},   {"m", 60},      {"min", 60},    {"minute", 60}, {"h", 3600},
        {"hr", 3600},   {"hour", 3600}, {"d", 86400},   {"day", 86400}, {"millisecond", 1e-3}};
    std::string name = toLower(unit);
    if (!units.contains(name) && name.ends_with('s')) name.pop_back();
    const std::optional<double> number = parseNumber(value);
    if (!number || !units.contains(name)) return std::nullopt;
    return *number * units.at(name);
}

// ImageJ writes a line of KEY=VALUE for each fact.
std::string_view imageJValue(std::string_view description, std::string_view key) {
    if (!description.starts_with("ImageJ=") && !description.starts_with("SCIFIO=")) return {};
    for (const std::string_view line : split(description, "\n")) {
        if (line.starts_with(key) && line.substr(key.size()).starts_with('='))
            return line.substr(key.size() + 1);
    }
    return {};
}

// Channels come fastest, then slices. ImageJ calls the pages of any plain stack slices.
StackLayout imageJLayout(std::string_view description, std::int64_t pages) {
    const auto value = [&](std::string_view key) { return imageJValue(description, key); };
    const std::int64_t channels = sizeIn(value("channels"));
    const bool hasMoments = sizeIn(value("frames")) > 1;
    const std::int64_t slices = hasMoments ? sizeIn(value("slices")) : 1;
    StackLayout layout{.statedPages = statedImageJPages(description),
                       .interval = secondsIn(value("finterval"), value("tunit"))};
    layout.slicesAreMoments =
        !hasMoments && !layout.interval && !value("spacing").empty() && pages > channels;
    if (const double rate = parseNumber(value("fps")).value_or(0); !layout.interval && rate > 0)
        layout.interval = 1 / rate;
    for (std::int64_t page = 0; page < pages; ++page)
        layout.places[page] = {page % channels, page / channels % slices, page / channels / slices};
    return layout;
}

// Each element of this name, from its attributes up to the next such element. Prefixes do not count.
std::vector<std::string_view> xmlElements(std::string_view xml, std::string_view name) {
    std::vector<std::string_view> elements;
    for (std::size_t open = xml.find('<'); open != std::string_view::npos; open = xml.find('<', open + 1)) {
        const std::size_t end = std::min(xml.find_first_of(" \t\r\n/>", open + 1), xml.size());
        const std::string_view tag = xml.substr(open + 1, end - open - 1);
        if (tag.substr(tag.find(':') + 1) != name) continue;
        if (!elements.empty()) elements.back().remove_suffix(xml.size() - open);
        elements.push_back(xml.substr(end));
    }
    return elements;
}

std::string_view xmlAttribute(std::string_view element, std::string_view name) {
    std::string_view rest = element.substr(0, element.find('>'));
    for (std::size_t open = 0; (open = rest.find_first_of("\"'")) != std::string_view::npos;) {
        const std::size_t close = rest.find(rest[open], open + 1);
        if (close == std::string_view::npos) break;
        if (trim(rest.substr(0, rest.find('='))) == name) return rest.substr(open + 1, close - open - 1);
        rest.remove_prefix(close + 1);
    }
    return {};
}

// Numbers the planes of an OME image in its DimensionOrder, such as XYZCT.
class PlaneOrder {
public:
    explicit PlaneOrder(std::string_view pixels) {
        // The colours of an RGB picture count as channels, but share a page.
        const std::vector<std::string_view> channels = xmlElements(pixels, "Channel");
        const std::int64_t perPage =
            channels.empty() ? 1 : sizeIn(xmlAttribute(channels[0], "SamplesPerPixel"));
        axes_ = {{{'C', &PlanePlace::channel,
                   std::max<std::int64_t>(sizeIn(xmlAttribute(pixels, "SizeC")) / perPage, 1)},
                  {'Z', &PlanePlace::slice, sizeIn(xmlAttribute(pixels, "SizeZ"))},
                  {'T', &PlanePlace::moment, sizeIn(xmlAttribute(pixels, "SizeT"))}}};
        const std::string_view order = xmlAttribute(pixels, "DimensionOrder");
        std::ranges::stable_sort(axes_, {}, [&](const Axis& axis) { return order.find(axis.letter); });
    }

    std::int64_t planes() const { return axes_[0].size * axes_[1].size * axes_[2].size; }

    std::int64_t numberOf(const PlanePlace& place) const {
        const auto at = [&](int axis) { return std::min(place.*axes_[axis].member, axes_[axis].size); };
        return at(0) + axes_[0].size * (at(1) + axes_[1].size * at(2));
    }

    PlanePlace placeOf(std::int64_t number) const {
        PlanePlace place;
        for (const Axis& axis : axes_)
            place.*axis.member = std::exchange(number, number / axis.size) % axis.size;
        return place;
    }

private:
    struct Axis {
        char letter;
        std::int64_t PlanePlace::*member;
        std::int64_t size;
    };
    std::array<Axis, 3> axes_{};
};

// A TiffData element may name the file that holds its pages, by UUID or by name.
bool liesInFile(std::string_view tiffData, std::string_view ownUuid, std::string_view fileName) {
    const std::vector<std::string_view> uuid = xmlElements(tiffData, "UUID");
    if (uuid.empty()) return true;
    if (!ownUuid.empty()) return uuid[0].substr(0, uuid[0].find('<')).ends_with(ownUuid);
    const std::string_view named = xmlAttribute(uuid[0], "FileName");
    return named.empty() || named == fileName;
}

StackLayout omeLayout(std::string_view ome, std::int64_t pages, std::string_view fileName) {
    const std::vector<std::string_view> scenes = xmlElements(ome, "Pixels");
    StackLayout layout;
    for (const std::string_view pixels : scenes) {
        const PlaneOrder order(pixels);
        std::vector<std::string_view> runs = xmlElements(pixels, "TiffData");
        if (runs.empty()) runs.emplace_back();
        StackLayout scene{.interval = secondsIn(xmlAttribute(pixels, "TimeIncrement"),
                                                xmlAttribute(pixels, "TimeIncrementUnit"))};
        for (const std::string_view run : runs) {
            if (!liesInFile(run, xmlAttribute(ome, "UUID"), fileName)) {
                scene.spansFiles = true;
                continue;
            }
            const auto count = [&](std::string_view name) { return countIn(xmlAttribute(run, name), 0); };
            const std::int64_t first = order.numberOf({count("FirstC"), count("FirstZ"), count("FirstT")});
            const std::int64_t length =
                std::min(countIn(xmlAttribute(run, "PlaneCount"),
                                 xmlAttribute(run, "IFD").empty() ? order.planes() : 1),
                         order.planes() - first);
            const std::int64_t page = count("IFD");
            scene.statedPages = std::max(scene.statedPages, page + length);
            for (std::int64_t i = 0; i < std::min(length, pages - page); ++i)
                scene.places[page + i] = order.placeOf(first + i);
        }
        if (scene.places.empty()) continue;
        if (!layout.places.empty()) {
            ++layout.scenes;
            continue;
        }
        for (const std::string_view plane : xmlElements(pixels, "Plane")) {
            if (const auto time = secondsIn(xmlAttribute(plane, "DeltaT"), xmlAttribute(plane, "DeltaTUnit")))
                scene.times.emplace(countIn(xmlAttribute(plane, "TheT"), 0), *time);
        }
        scene.slicesAreMoments =
            sizeIn(xmlAttribute(pixels, "SizeT")) == 1 && sizeIn(xmlAttribute(pixels, "SizeZ")) > 1;
        if (scene.slicesAreMoments) {
            for (auto& [page, place] : scene.places) std::swap(place.slice, place.moment);
        }
        layout = std::move(scene);
    }
    return layout;
}

}  // namespace

std::int64_t statedImageJPages(std::string_view description) {
    return countIn(imageJValue(description, "images"), 0);
}

StackLayout readStackLayout(std::string_view description, std::int64_t pages, std::string_view fileName) {
    const std::vector<std::string_view> ome = xmlElements(description, "OME");
    StackLayout layout = ome.empty() ? StackLayout() : omeLayout(ome[0], pages, fileName);
    if (layout.places.empty()) layout = imageJLayout(description, pages);
    // Writers put 0 for an interval that they do not know.
    if (layout.interval && !(*layout.interval >= 1e-9 && *layout.interval <= 1e7)) layout.interval.reset();
    return layout;
}

}  // namespace blobscope
