#include "media/image_list.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/files.hpp"
#include "media/natural_order.hpp"
#include "media/openers.hpp"

namespace blobscope {
namespace {

// A link that leads nowhere counts too, so that it is reported.
std::vector<std::filesystem::path> imagesIn(const std::filesystem::path& folder) {
    std::error_code error;
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        std::error_code unreadable;
        if (isImageName(entry.path()) && (entry.is_regular_file(unreadable) || !entry.exists(unreadable)))
            files.push_back(entry.path());
    }
    if (error) throw Error("cannot read {}: {}; check its permissions", folder.string(), error.message());
    if (files.empty())
        throw Error("{} holds no images; choose a folder of images, or one video", folder.string());
    sortNaturally(files);
    return files;
}

class ImageLister {
public:
    ImageLister(std::string name, std::optional<int> channel) : name_(std::move(name)), channel_(channel) {}

    void add(const std::filesystem::path& file, std::int64_t missing) {
        if (missing > 0 && list_.gap.empty()) {
            list_.gap = fmt::format("{} lacks {} picture{} before {}", name_, missing,
                                    missing == 1 ? "" : "s", file.filename().string());
        }
        missing_.push_back(missing);
        const std::size_t place = missing_.size() - 1;
        if (!isTiff(file)) {
            plain_.emplace(Moment{place, 0}, StoredImage{file});
            return;
        }
        try {
            addTiff(file, place);
        } catch (const Error&) {
            plain_.emplace(Moment{place, 0},
                           StoredImage{file, TiffImage{{{file}}}});  // fails again in its turn
        }
    }

    ImageList finish(const std::stop_token& stop) {
        Moments moments = takeChannel();
        moments.merge(plain_);
        std::vector<TiffImage> tiffs;
        std::optional<Moment> previous;
        std::int64_t index = 0;
        for (auto& [moment, image] : moments) {
            if (previous)
                index += moment.first == previous->first ? moment.second - previous->second
                                                         : 1 + missing_[moment.first];
            previous = moment;
            image.index = index;
            if (image.tiff) tiffs.push_back(*image.tiff);
            list_.images.push_back(std::move(image));
        }
        list_.scale = chooseTiffScale(tiffs, stop);
        if (std::ranges::any_of(tiffs, [](const TiffImage& image) { return image.slices.size() > 1; })) {
            list_.notes.push_back(fmt::format("{} has depth; each pixel is the {} of its slices", name_,
                                              list_.scale.darkSubjects ? "darkest" : "brightest"));
        }
        return std::move(list_);
    }

private:
    using Moment =
        std::pair<std::size_t, std::int64_t>;  // the place of a file, and a moment within its stack
    using Moments = std::map<Moment, StoredImage>;

    void report(const std::string& damage) {
        if (list_.damage.empty()) list_.damage = damage;
    }

    void note(const std::string& text) {
        if (std::ranges::find(list_.notes, text) == list_.notes.end()) list_.notes.push_back(text);
    }

    void addTiff(const std::filesystem::path& file, std::size_t place) {
        const auto [pages, format, layout, cutOff] = listTiff(file);
        if (cutOff || layout.statedPages > std::ssize(pages))
            report(fmt::format("{} is cut off after page {}", file.string(), pages.size()));
        if (layout.scenes > 1) note(fmt::format("{} holds several scenes; the first is used", name_));
        if (layout.slicesAreMoments)
            note(fmt::format("{} has depth but no time; its slices are read as frames", name_));
        if (!list_.interval) list_.interval = layout.interval;
        list_.holdsStack |= pages.size() > 1 || layout.spansFiles;
        if (layout.spansFiles) place = *(sharedPlace_ = sharedPlace_.value_or(place));

        // Red, green and blue are one picture, unless a channel is asked for.
        const bool whole = format.meaning == TiffFormat::Meaning::rgb && !channel_;
        const int perPage = whole ? 1 : format.channels();
        for (const auto& [page, at] : layout.places) {
            for (int sample = 0; sample < perPage; ++sample) {
                StoredImage& image = channels_[at.channel * perPage + sample][{place, at.moment}];
                image.path = file;
                if (layout.times.contains(at.moment)) image.seconds = layout.times.at(at.moment);
                if (!image.tiff) image.tiff = {.hasSetRange = format.hasSetRange()};
                if (perPage > 1) image.tiff->sample = sample;
                image.tiff->slices.push_back(pages[page]);
            }
        }
    }

    Moments takeChannel() {
        if (channels_.empty()) return {};
        list_.channels = channels_.rbegin()->first + 1;
        const auto chosen =
            channel_ && list_.channels > 1 ? channels_.find(*channel_ - 1) : channels_.begin();
        if (chosen == channels_.end()) {
            throw Error("{} has no channel {}; its last is {}, so choose another with --channel", name_,
                        channel_.value_or(1), list_.channels);
        }
        if (!channel_ && channels_.size() > 1) {
            note(fmt::format("{} has {} channels; the first is used unless --channel names another", name_,
                             channels_.size()));
        }
        return std::move(chosen->second);
    }

    std::string name_;
    std::optional<int> channel_;
    ImageList list_;
    std::vector<std::int64_t> missing_;  // before each file
    Moments plain_;
    std::map<std::int64_t, Moments> channels_;
    std::optional<std::size_t> sharedPlace_;  // of all files that hold parts of one stack
};

}  // namespace

bool isImageName(const std::filesystem::path& path) {
    static constexpr std::array endings{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".pgm", ".ppm",
                                        ".pbm", ".pnm", ".webp", ".tga", ".jp2",  ".exr", ".dpx"};
    return !path.filename().string().starts_with('.') &&
           std::ranges::find(endings, endingOf(path)) != endings.end();
}

ImageList listImages(const std::filesystem::path& path, std::optional<int> channel,
                     const std::stop_token& stop) {
    const std::vector<std::filesystem::path> files = is_directory(path) ? imagesIn(path) : std::vector{path};
    const std::vector<std::int64_t> missing = missingBefore(files);
    ImageLister lister(path, channel);
    for (std::size_t i = 0; i < files.size(); ++i) lister.add(files[i], missing[i]);
    return lister.finish(stop);
}

}  // namespace blobscope
