#pragma once

#include <array>

#include "render/thumbnail.hpp"
#include "ui/rect.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// Live thumbnails of the detector's stages. A click shows one at full size.
class StageStrip {
public:
    void take(const View& view);
    // The width that it would like at this height.
    static float widthFor(const Workspace& work, float height);
    void draw(Workspace& work, Rect place) const;

private:
    std::array<Thumbnail, stageCount> thumbnails_;
};

}  // namespace blobscope::ui
