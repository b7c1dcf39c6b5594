#include "media/source.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "media/address.hpp"
#include "media/camera.hpp"
#include "media/openers.hpp"
#include "media/tiff_file.hpp"

namespace blobscope {
namespace {

// Where the part after "scheme://" starts, or 0 if this is no URL.
std::size_t afterScheme(std::string_view address) {
    const std::size_t end = toLower(address).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-");
    return end != std::string::npos && end > 0 && address.substr(end).starts_with("://") ? end + 3 : 0;
}

bool namesSecret(std::string_view key) {
    static constexpr std::array words{"pas", "pw", "token", "secret", "key", "auth", "sig"};
    const std::string lower = toLower(key);
    return std::ranges::any_of(words,
                               [&](const char* word) { return lower.find(word) != std::string::npos; });
}

// Cameras take logins as KEY=VALUE, in the query and even in the path.
std::string withoutSecretValues(std::string url) {
    for (std::size_t equals = url.find('='); equals != std::string::npos;
         equals = url.find('=', equals + 1)) {
        const std::size_t key = url.find_last_of("/?&;=", equals - 1) + 1;
        if (!namesSecret(std::string_view(url).substr(key, equals - key))) continue;
        url.replace(equals + 1, std::min(url.find('&', equals), url.size()) - equals - 1, "***");
    }
    return url;
}

std::unique_ptr<Source> openPath(const std::filesystem::path& path, const SourceSettings& settings,
                                 std::stop_token stop) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) throw Error("cannot open {}: {}; check the name", withoutPassword(path), error.message());
    if (is_directory(status)) return openImages(path, settings, std::move(stop));
    if (!is_regular_file(status))
        return openVideo({Location::Kind::pipe, path, path}, settings, std::move(stop));
    if (std::filesystem::file_size(path, error) == 0)
        throw Error("{} is empty; choose another file", path.string());
    if (isTiff(path)) return openImages(path, settings, std::move(stop));
    return openVideo(locateFile(path), settings, std::move(stop));
}

// Endings that streams use as well, such as .ts, .flv and .mjpg, do not count.
bool namesFile(const std::string& url) {
    static constexpr std::array videoEndings{".mp4", ".m4v", ".mov",  ".mkv", ".webm", ".avi",
                                             ".wmv", ".mpg", ".mpeg", ".mts", ".m2ts", ".mxf",
                                             ".ogv", ".3gp", ".nut",  ".y4m", ".gif"};
    if (!url.starts_with("http://") && !url.starts_with("https://")) return false;
    const std::string plain = toLower(url.substr(0, url.find_first_of("?#")));
    const std::size_t slash = plain.find('/', afterScheme(plain));
    if (slash == std::string::npos) return false;
    const std::filesystem::path path = plain.substr(slash);
    return isImageName(path) ||
           std::ranges::find(videoEndings, path.extension().string()) != videoEndings.end();
}

std::unique_ptr<Source> openUrl(const std::string& address, const SourceSettings& settings,
                                std::stop_token stop) {
    const std::size_t rest = afterScheme(address);
    const std::string url = toLower(address.substr(0, rest)) + address.substr(rest);
    try {
        return openVideo({Location::Kind::network, url, withoutPassword(address), namesFile(url)}, settings,
                         std::move(stop));
    } catch (const SourceLost& loss) {
        if (!namesFile(url)) throw;
        throw Error("{}; check the address and the server", loss.what());
    }
}

}  // namespace

std::optional<std::string> localPath(const std::string& address) {
    if (address == "demo" || address == "-") return std::nullopt;
    std::error_code ignored;
    const std::size_t rest = afterScheme(address);
    if (rest == 0 || std::filesystem::exists(address, ignored)) return address;
    if (toLower(address.substr(0, rest)) == "file://") return address.substr(rest);
    return std::nullopt;
}

std::unique_ptr<Source> openSource(const std::string& address, const SourceSettings& settings,
                                   std::stop_token stop) {
    if (address == "demo") return openDemo(std::move(stop));
    if (address == "-")
        return openVideo({Location::Kind::pipe, address, "standard input"}, settings, std::move(stop));
    if (isCamera(address)) return openCamera(address, settings, std::move(stop));
    if (const auto path = localPath(address)) return openPath(*path, settings, std::move(stop));
    return openUrl(address, settings, std::move(stop));
}

std::string withoutPassword(const std::string& address) {
    const std::size_t login = afterScheme(address);
    if (login == 0) return address;
    // Up to the last @, since people type passwords with /, ? and @ in them as they are.
    const std::size_t colon = address.find(':', login);
    const std::size_t at = address.rfind('@');
    if (at == std::string::npos || colon > at) return withoutSecretValues(address);
    // That @ may just as well lie inside a secret value, and then what follows it is secret too.
    const std::string hidden = address.substr(colon, at - colon);
    const bool doubtful = withoutSecretValues(hidden) != hidden;
    return withoutSecretValues(address.substr(0, colon) + ":***" + (doubtful ? "" : address.substr(at)));
}

}  // namespace blobscope
