// The video with the point layer over it. What is needed is chosen by defines, because a software
// renderer pays for both sides of a branch: LUMA, CHROMA, POINTS, and SHRUNK or MAGNIFIED.

VARYING vec2 fraction;  // of the picture

#ifdef VERTEX
uniform vec2 corner;
uniform vec2 extent;

void main() {
    fraction = stripCorner();
    gl_Position = toClip(corner + fraction * extent);
}
#else
uniform sampler2D luma, chroma, points;
// For each texture, xy: the texels that the picture spans; zw: 1 over its size, padding included.
uniform vec4 lumaSpan, chromaSpan, pointsSpan;
uniform vec2 pixelStep;  // one target pixel, as a fraction of the picture
uniform vec2 lumaRamp;   // gain and offset
uniform mat2x3 chromaToRgb;
uniform float brightness;
uniform float pointOpacity;

vec4 tap(sampler2D plane, vec4 span, vec2 place) {
    return texture(plane, min(place * span.xy, ceil(span.xy) - 0.5) * span.zw);
}

vec4 filtered(sampler2D plane, vec4 span, vec2 place) {
#if defined(SHRUNK)
    vec2 reach = pixelStep * 0.25;
    vec2 across = vec2(reach.x, -reach.y);
    return 0.25 * (tap(plane, span, place - reach) + tap(plane, span, place + reach) +
                   tap(plane, span, place - across) + tap(plane, span, place + across));
#elif defined(MAGNIFIED)
    // Flat squares, blended only across the one target pixel that holds their border.
    vec2 texel = place * span.xy;
    vec2 border = round(texel);
    return tap(plane, span, (border + clamp((texel - border) / (pixelStep * span.xy), -0.5, 0.5)) / span.xy);
#else
    return tap(plane, span, place);
#endif
}

void main() {
    vec3 color = vec3(0.0);
#ifdef LUMA
    color = vec3(filtered(luma, lumaSpan, fraction).r * lumaRamp.x + lumaRamp.y);
#endif
#ifdef CHROMA
    color += chromaToRgb * (tap(chroma, chromaSpan, fraction).rg - 128.0 / 255.0);
#endif
    color = clamp(color, 0.0, 1.0) * brightness;
#ifdef POINTS
    vec4 layer = filtered(points, pointsSpan, vec2(fraction.x, 1.0 - fraction.y)) * pointOpacity;
    color = color * (1.0 - layer.a) + layer.rgb;
#endif
    pixel = vec4(color, 1.0);
}
#endif
