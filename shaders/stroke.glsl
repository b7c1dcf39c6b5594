// One segment of a polyline per instance, shaded by the distance from it. GLOW draws the light around it.

flat VARYING vec4 ends;
flat VARYING vec4 neighbours;  // the corners before and after; the segment's own ends where there is none
flat VARYING vec2 radii;
flat VARYING vec4 startColor;
flat VARYING vec4 endColor;

uniform float haloWidth;  // of the dark rim or the glow
uniform float haloStrength;

#ifdef VERTEX
// z is the radius. Below zero it marks a corner that is not drawn, and below -1 no corner at all.
layout(location = 0) in vec3 before;
layout(location = 1) in vec3 start;
layout(location = 2) in vec3 end;
layout(location = 3) in vec3 after;
layout(location = 4) in vec4 colorAtStart;
layout(location = 5) in vec4 colorAtEnd;

void main() {
    ends = vec4(start.xy, end.xy);
    neighbours = vec4(before.z < -1.0 ? start.xy : before.xy, after.z < -1.0 ? end.xy : after.xy);
    radii = vec2(start.z, end.z);
    startColor = colorAtStart;
    endColor = colorAtEnd;

    vec2 along = start.xy == end.xy ? vec2(1.0, 0.0) : normalize(end.xy - start.xy);
    vec2 side = stripCorner() * 2.0 - 1.0;
    float reach = max(start.z, end.z) + 0.5 + haloWidth;
    vec2 place =
        (side.x < 0.0 ? start.xy : end.xy) + (along * side.x + vec2(-along.y, along.x) * side.y) * reach;
    gl_Position = min(start.z, end.z) < 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : toClip(place);
}
#else
// The distance, and how far along the segment its nearest place lies.
vec2 toSegment(vec2 place, vec2 from, vec2 to) {
    vec2 span = to - from;
    float along = clamp(dot(place - from, span) / max(dot(span, span), 1e-6), 0.0, 1.0);
    return vec2(length(place - from - span * along), along);
}

// Segments overlap at their joints. Leaving each pixel to the nearer one keeps translucent lines even.
bool owns(vec2 place, float gap) {
    const float tie = 0.01;
    return (neighbours.xy == ends.xy || gap < toSegment(place, neighbours.xy, ends.xy).x - tie) &&
           (neighbours.zw == ends.zw || gap <= toSegment(place, ends.zw, neighbours.zw).x + tie);
}

void main() {
    vec2 place = vec2(gl_FragCoord.x, targetSize.y - gl_FragCoord.y);
    vec2 nearest = toSegment(place, ends.xy, ends.zw);
    float outside = nearest.x - mix(radii.x, radii.y, nearest.y);
    vec4 color = premultiplied(mix(startColor, endColor, nearest.y));
    float halo = clamp(1.0 - outside / (haloWidth + 0.5), 0.0, 1.0);
#ifdef GLOW
    pixel = color * (haloStrength * halo * halo * halo);
#else
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    float rim = haloStrength * halo * halo * color.a * (1.0 - cover);
    pixel = owns(place, nearest.x) ? color * cover + vec4(0.0, 0.0, 0.0, rim) : vec4(0.0);
#endif
}
#endif
