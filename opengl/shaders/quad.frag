// Follows render.Quad.Source. Channels are whole numbers from 0 to 255, held in
// floats: every product is below 2^24, and so is exact.

uniform sampler2DArray atlas;

layout(location = 0, index = 0) out vec4 added;
#if DUAL
layout(location = 0, index = 1) out vec4 removed;
#endif

vec4 lerp(vec4 a, vec4 b, int weight) { return floor(a + (b - a) * (float(weight) / 256.0) + 0.5); }

// A texel of an image, from 0 to 1. See atlas.go for the layout.
vec4 fetchFrom(ivec2 place, ivec2 at) {
	int along = place.x + (at.y >> BLOCK_BITS) * place.y + at.x;
	int row = along >> SIDE_BITS << BLOCK_BITS | at.y & (1 << BLOCK_BITS) - 1;
#if LAYERS
	return texelFetch(atlas, ivec3(along & SIDE - 1, row & SIDE - 1, row >> SIDE_BITS), 0);
#else
	return texelFetch(atlas, ivec3(along & SIDE - 1, row, 0), 0);
#endif
}

vec4 fetch(ivec2 at) { return fetchFrom(image.xy, at); }

// Unsigned, because only that is sure to wrap.
ivec4 planesAt(ivec4 origin, ivec4 stepX, ivec4 stepY, ivec2 d) {
	return ivec4(uvec4(origin) + uvec4(stepX) * uint(d.x) + uvec4(stepY) * uint(d.y));
}

#if MAPPED
// An edge's value takes 48 bits. A float gives it to within 2^27, which settles
// the sign unless it is small enough for the low 32 bits to be all of it.
bool outsideEdges(ivec2 d) {
	vec4 rough = vec4(edgeA) * float(d.x) + vec4(edgeB) * float(d.y) + edgeRoughC;
	vec4 exact = vec4(planesAt(edgeLowC, edgeA, edgeB, d));
	return any(lessThan(mix(rough, exact, lessThan(abs(rough), vec4(1 << 30))), vec4(0)));
}

vec4 texel(ivec2 at) { return whole(fetch(source.xy + at)); }

ivec2 mapped(ivec2 d) {
	return planesAt(ivec4(planeU.x, planeV.x, 0, 0), ivec4(planeU.y, planeV.y, 0, 0), ivec4(planeU.z, planeV.z, 0, 0), d).xy;
}

vec4 sampled(ivec2 d) {
	ivec2 at = min(max(mapped(d) >> (planeU.w - 8), 0), source.zw << 8) & planeV.w;
#if LINEAR
	ivec2 weight = at & 255, near = at >> 8, far = min(near + 1, source.zw);
	vec4 upper = lerp(texel(near), texel(ivec2(far.x, near.y)), weight.x);
	vec4 lower = lerp(texel(ivec2(near.x, far.y)), texel(far), weight.x);
	return lerp(upper, lower, weight.y) * (1.0 / 255.0);
#else
	return fetch(source.xy + (at >> 8));
#endif
}
#else
vec4 sampled(ivec2 d) { return fetch(d); }
#endif

#if EFFECTS
bool outsideSpan(ivec2 d) {
	int spanned = anchor.w >> 8;
	ivec2 span = lookUp(scopes, (anchor.z + d.y) * spanned) - view.x - anchor.x;
	return spanned != 0 && (d.x < span.x || d.x >= span.y);
}

vec4 recolored(vec4 p, ivec2 recolor) {
	vec4 rest = channels(recolor.y); // the weight's two bytes, Dim and ByValue
	float level = rest.w != 0.0 ? max(p.r, max(p.g, p.b)) : p.a;
	level = max(level - times(p, rest.zzzz).a, 0.0);
	return lerp(p, vec4(times(channels(recolor.x), vec4(level)).rgb, p.a), recolor.y & 0xffff);
}

vec4 shade(ivec2 d) {
	vec4 factor = vec4(clamp(planesAt(shadeOrigin, shadeStepX, shadeStepY, d) >> 16, 0, 255));
	return min(factor, factor.a);
}
#endif

vec4 customized(vec4 p, ivec2 d); // in custom.glsl

void main() {
	ivec2 d = ivec2(position);
#if MAPPED
	if (outsideEdges(d)) discard;
#endif
#if EFFECTS
	if (outsideSpan(d)) discard;
#endif

	vec4 p = sampled(d);
#if COLORED
	p = whole(max(p, float(image.z)));
#if CUSTOM
	p = customized(p, d);
#endif
#if EFFECTS
	p = times(recolored(recolored(p, recolors.xy), recolors.zw), shade(d));
#else
	p = times(p, color);
#endif
#if BACKDROP
	p = blend(anchor.w & 255, p, whole(texelFetch(picture, anchor.xy + d, 0)));
#endif
	p *= 1.0 / 255.0;
#endif

#if DUAL
#if CUSTOM
	vec4 weights = weightsOf(anchor.w & 255);
#endif
	added = p * weights.x;
	removed = p.a * weights.y + p * weights.z + weights.w;
#else
	added = p;
#endif
}
