// Points, or runs as lines one pixel high, each in the colour of its blob. DOTS makes points round.

flat VARYING vec4 color;
uniform float diameter;

#ifdef VERTEX
layout(location = 0) in uvec2 place;
layout(location = 1) in uint blob;
uniform samplerBuffer blobColors;
uniform float magnification;

void main() {
    color = premultiplied(texelFetch(blobColors, int(blob)));
    gl_Position = toClip((vec2(place) + 0.5) * magnification);
#ifdef DOTS
    gl_PointSize = diameter + 1.0;
#endif
}
#else
void main() {
#ifdef DOTS
    pixel = color * clamp((0.5 - length(gl_PointCoord - 0.5)) * (diameter + 1.0), 0.0, 1.0);
#else
    pixel = color;
#endif
}
#endif
