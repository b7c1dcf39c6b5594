#include "render/labels.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>

#include "core/embedded.hpp"

namespace blobscope {
namespace {

constexpr int labelCell = 4;             // pixels
constexpr std::size_t coveredShare = 8;  // labels take about one part in this many of the picture, at most
constexpr int largestText = 400;

}  // namespace

void GlyphAtlas::setSize(int pixels) {
    if (pixels == size_) return;
    size_ = pixels;
    const int side = 10 * (pixels + 2);
    std::vector<unsigned char> cover(Size{side, side}.area());
    std::array<stbtt_bakedchar, std::tuple_size_v<decltype(glyphs_)>> baked{};
    const auto* font = reinterpret_cast<const unsigned char*>(embeddedFile("fonts/bold").data());
    stbtt_BakeFontBitmap(font, 0, pixels, cover.data(), side, side, ' ', baked.size(), baked.data());
    std::ranges::transform(baked, glyphs_.begin(), [](const stbtt_bakedchar& glyph) {
        return Glyph{.source = {glyph.x0, glyph.y0, glyph.x1 - glyph.x0, glyph.y1 - glyph.y0},
                     .left = static_cast<int>(glyph.xoff),
                     .top = static_cast<int>(glyph.yoff),
                     .advance = static_cast<int>(std::lround(glyph.xadvance))};
    });
    texture_.reserve({side, side}, texelR8);
    texture_.upload(cover.data());
}

LabelPass::LabelPass() : program_("label") {
    glBindVertexArray(inputs_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    setAttribute(0, 4, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, rectangle), true);
    setAttribute(1, 2, GL_FLOAT, sizeof(Sprite), offsetof(Sprite, atlasPlace), true);
    setAttribute(2, 4, GL_UNSIGNED_BYTE, sizeof(Sprite), offsetof(Sprite, color), true);
}

void LabelPass::begin(const Canvas& canvas, Size picture, double textSize) {
    const int pixels = std::clamp(static_cast<int>(std::lround(textSize * canvas.scale)), 8, largestText);
    atlas_.setSize(pixels);
    plateHeight_ = atlas_['0'].source.height + 2 * static_cast<int>(std::lround(pixels * 0.26));
    framebuffer_ = canvas.framebuffer;
    room_ = canvas.visiblePart(picture);
    grid_ = {room_.width / labelCell + 1, room_.height / labelCell + 1};
    taken_.assign(grid_.area(), 0);
    freeCells_ = taken_.size() / coveredShare + 1;
    sprites_.clear();
}

void LabelPass::add(std::string_view text, Vec2 topLeft, Vec2 bottomRight, double alignment, Rgba color) {
    const int right = room_.left + room_.width;
    const int bottom = room_.top + room_.height;
    if (bottomRight.x < room_.left || bottomRight.y < room_.top || topLeft.x > right || topLeft.y > bottom)
        return;

    const int padding = plateHeight_ * 3 / 10;
    Box plate{.width = 2 * padding, .height = plateHeight_};
    for (const char character : text) plate.width += atlas_[character].advance;
    if (plate.width > room_.width || plate.height > room_.height) return;
    const auto claimAt = [&](double top) {
        plate.left =
            std::clamp<int>(std::lround(std::lerp(topLeft.x, bottomRight.x - plate.width, alignment)),
                            room_.left, right - plate.width);
        plate.top = std::clamp<int>(std::lround(top), room_.top, bottom - plate.height);
        return claim(plate);
    };
    if (!claimAt(topLeft.y - plate.height) && !claimAt(bottomRight.y)) return;

    addSprite(plate, {-1, -1}, color);
    const GlyphAtlas::Glyph& digit = atlas_['0'];
    const int baseline = plate.top + (plate.height - digit.source.height) / 2 - digit.top;
    int pen = plate.left + padding;
    for (const char character : text) {
        const auto& [source, left, top, advance] = atlas_[character];
        addSprite({pen + left, baseline + top, source.width, source.height},
                  {1.0 * source.left, 1.0 * source.top}, {inkOn(color.rgb), color.alpha});
        pen += advance;
    }
}

void LabelPass::draw() {
    streamInto(buffer_, sprites_);
    glBindVertexArray(inputs_);
    program_.use();
    program_.set("targetSize", framebuffer_);
    atlas_.texture().bind(0);
    setBlending(Blending::over);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, sprites_.size());
}

bool LabelPass::claim(const Box& plate) {
    const int left = plate.left - room_.left;
    const int top = plate.top - room_.top;
    const auto cellsOf = [&](int row) {
        std::uint8_t* cells = &taken_[Size{grid_.width, row}.area()];
        return std::span(cells + left / labelCell, cells + (left + plate.width - 1) / labelCell + 1);
    };
    const int lastRow = (top + plate.height - 1) / labelCell;
    for (int row = top / labelCell; row <= lastRow; ++row)
        if (std::ranges::count(cellsOf(row), 1) > 0) return false;
    for (int row = top / labelCell; row <= lastRow; ++row) std::ranges::fill(cellsOf(row), 1);
    freeCells_ -= plate.width * plate.height / (labelCell * labelCell);
    return true;
}

void LabelPass::addSprite(const Box& box, Vec2 atlasPlace, Rgba color) {
    const auto real = [](double number) { return static_cast<float>(number); };
    sprites_.push_back({{real(box.left), real(box.top), real(box.width), real(box.height)},
                        {real(atlasPlace.x), real(atlasPlace.y)},
                        color});
}

}  // namespace blobscope
