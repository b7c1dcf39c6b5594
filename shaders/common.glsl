// Put before every shader.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 pixel;  // premultiplied by its alpha
#endif

uniform vec2 targetSize;

// From target pixels, counted from the top left.
vec4 toClip(vec2 place) {
    return vec4((place / targetSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

#ifdef VERTEX
// Which corner of a unit square a vertex of a four-vertex strip is.
vec2 stripCorner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}
#endif
