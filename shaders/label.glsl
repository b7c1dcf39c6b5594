// One glyph, or the rounded plate behind a label, per instance.

VARYING vec2 inside;  // pixels from the rectangle's top left
flat VARYING vec2 size;
flat VARYING vec2 glyph;  // its place in the atlas; negative for a plate
flat VARYING vec4 color;

#ifdef VERTEX
layout(location = 0) in vec4 rectangle;
layout(location = 1) in vec2 atlasPlace;
layout(location = 2) in vec4 tint;

void main() {
    size = rectangle.zw;
    inside = stripCorner() * size;
    glyph = atlasPlace;
    color = premultiplied(tint);
    gl_Position = toClip(rectangle.xy + inside);
}
#else
uniform sampler2D atlas;

float plateCover() {
    float radius = size.y * 0.28;
    vec2 beyond = max(abs(inside - size * 0.5) - (size * 0.5 - radius), 0.0);
    return clamp(radius + 0.5 - length(beyond), 0.0, 1.0);
}

void main() {
    pixel = color * (glyph.x < 0.0 ? plateCover() : texelFetch(atlas, ivec2(glyph + inside), 0).r);
}
#endif
