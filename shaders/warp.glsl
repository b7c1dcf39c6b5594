// The point layer, bent onto the screen by a mesh.

VARYING vec2 fraction;  // of the picture

#ifdef VERTEX
layout(location = 0) in vec4 node;  // a place on the screen, and in the picture; both as fractions

void main() {
    fraction = node.zw;
    gl_Position = toClip(node.xy * targetSize);
}
#else
uniform sampler2D points;

void main() {
    bool inPicture = fraction == clamp(fraction, 0.0, 1.0);
    pixel = inPicture ? texture(points, vec2(fraction.x, 1.0 - fraction.y)) : vec4(0.0);
}
#endif
