#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "render/gl_objects.hpp"
#include "render/palette.hpp"
#include "render/placement.hpp"

namespace blobscope {

// The printable ASCII characters, rasterised at the size at which they are drawn.
class GlyphAtlas {
public:
    struct Glyph {
        Box source;
        int left = 0;  // from the pen on the baseline
        int top = 0;
        int advance = 0;
    };

    // Does nothing if the size is the same.
    void setSize(int pixels);

    const Glyph& operator[](char character) const { return glyphs_.at(character - ' '); }
    const GlTexture& texture() const { return texture_; }

private:
    int size_ = 0;
    std::array<Glyph, '~' - ' ' + 1> glyphs_;
    GlTexture texture_;
};

// Text on coloured plates that do not cover each other.
class LabelPass {
public:
    LabelPass();

    // `textSize` is in points.
    void begin(const Canvas& canvas, Size picture, double textSize);
    // Puts it on top of the rectangle between two target places, or else under it. It is left out if
    // earlier labels take both. `alignment` goes from 0, flush left, to 1, flush right.
    void add(std::string_view text, Vec2 topLeft, Vec2 bottomRight, double alignment, Rgba color);
    // True once more labels would hide too much of the picture.
    bool full() const { return freeCells_ <= 0; }
    void draw();

private:
    struct Sprite {
        std::array<float, 4> rectangle;
        std::array<float, 2> atlasPlace;
        Rgba color;
    };

    bool claim(const Box& plate);
    void addSprite(const Box& box, Vec2 atlasPlace, Rgba color);

    GlProgram program_;
    GlVertexArray inputs_;
    GlBuffer buffer_;
    GlyphAtlas atlas_;
    std::vector<Sprite> sprites_;
    Size framebuffer_;
    Box room_;  // where the picture shows
    int plateHeight_ = 0;
    Size grid_;
    std::vector<std::uint8_t> taken_;  // for each cell of the grid over the room
    std::ptrdiff_t freeCells_ = 0;
};

}  // namespace blobscope
