// One segment of a polyline per instance, shaded by the distance from it. GLOW draws the light around it.

// x and y: along and across the segment, from its start. z and w: how far inside the lines that halve its
// two joints. Segments stop at those, so that translucent lines stay even.
VARYING vec4 local;
flat VARYING vec3 shape;  // the length, and the radius at each end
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

// The mean direction of two sides. Zero where the line ends or doubles back, which gets a round cap.
vec2 jointDirection(vec2 along, vec2 otherSide, float otherRadius) {
    if (otherRadius < -1.0 || otherSide == vec2(0.0)) return vec2(0.0);
    vec2 sum = along + normalize(otherSide);
    return dot(sum, sum) < 0.1 ? vec2(0.0) : normalize(sum);
}

// How far past an end the quad has to go, as a share of its half width.
float overhang(vec2 joint, vec2 along, vec2 across) {
    return joint == vec2(0.0) ? 1.0 : min(abs(dot(joint, across)) / dot(joint, along), 1.0);
}

void main() {
    float span = distance(start.xy, end.xy);
    vec2 along = span > 0.0 ? (end.xy - start.xy) / span : vec2(1.0, 0.0);
    vec2 across = vec2(-along.y, along.x);
    vec2 startJoint = jointDirection(along, start.xy - before.xy, before.z);
    vec2 endJoint = jointDirection(along, after.xy - end.xy, after.z);

    vec2 side = stripCorner() * 2.0 - 1.0;
    float reach = max(start.z, end.z) + 0.5 + haloWidth;
    float beyond = overhang(side.x < 0.0 ? startJoint : endJoint, along, across) * reach + 0.1;
    local.xy = vec2(side.x < 0.0 ? -beyond : span + beyond, side.y * reach);
    vec2 place = start.xy + along * local.x + across * local.y;
    // Keeps the line between two segments off pixel centres, where rounding would give it to both or neither.
    const float nudge = 0.037;
    local.z = dot(place - start.xy, startJoint) + nudge;
    local.w = endJoint == vec2(0.0) ? 1.0 : dot(end.xy - place, endJoint) - nudge;

    shape = vec3(max(span, 1e-6), start.z, end.z);
    startColor = premultiplied(colorAtStart);
    endColor = premultiplied(colorAtEnd);
    gl_Position = min(start.z, end.z) < 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : toClip(place);
}
#else
void main() {
    float along = clamp(local.x / shape.x, 0.0, 1.0);
    float outside = length(local.xy - vec2(along * shape.x, 0.0)) - mix(shape.y, shape.z, along);
    vec4 color = mix(startColor, endColor, along);
    float halo = clamp(1.0 - outside / (haloWidth + 0.5), 0.0, 1.0);
#ifdef GLOW
    pixel = color * (haloStrength * halo * halo * halo);
#else
    float cover = clamp(0.5 - outside, 0.0, 1.0);
    float rim = haloStrength * halo * halo * color.a * (1.0 - cover);
    pixel = min(local.z, local.w) > 0.0 ? color * cover + vec4(0.0, 0.0, 0.0, rim) : vec4(0.0);
#endif
}
#endif
