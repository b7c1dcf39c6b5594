#include "render/palette.hpp"

#include <array>

namespace blobscope {

Rgb trackColor(TrackId id, const OverlaySettings& overlay) {
    // All light enough for dark text and a dark rim, and ordered so that ids in a row differ most.
    static constexpr std::array<Rgb, 12> palette{{{56, 208, 255},
                                                  {255, 99, 146},
                                                  {255, 188, 44},
                                                  {62, 230, 160},
                                                  {184, 140, 255},
                                                  {255, 128, 64},
                                                  {110, 160, 255},
                                                  {184, 235, 70},
                                                  {245, 120, 235},
                                                  {70, 235, 225},
                                                  {255, 112, 100},
                                                  {255, 190, 205}}};
    if (id <= 0) return {165, 170, 180};
    if (overlay.coloring == Coloring::single) return overlay.color;
    return palette[static_cast<std::size_t>(id - 1) % palette.size()];
}

Rgb inkOn(Rgb background) {
    const double luma = 0.299 * background.red + 0.587 * background.green + 0.114 * background.blue;
    return luma > 120 ? Rgb{12, 14, 20} : Rgb{255, 255, 255};
}

}  // namespace blobscope
