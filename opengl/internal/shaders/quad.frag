// Follows render.Quad.Source. Colours are held in floats, in which every product of two
// channels is exact.

out vec4 result;

// A texel of an image, from 0 to 1. See blocks.go in package batch for the layout of the atlas.
vec4 fetchFrom(ivec3 place, ivec2 at) {
	int y = place.z + at.y;
	int along = place.x + (y >> BLOCK_BITS) * place.y + at.x;
	int row = (along >> WIDTH_BITS << BLOCK_BITS) + (y & ((1 << BLOCK_BITS) - 1));
	vec3 texel = vec3(layered(along, row));
	// Sampling a texel's centre gives what fetching it does, and llvmpipe then tests no bounds.
	return textureLod(atlas, vec3((texel.xy + 0.5) * vec2(1.0 / float(1 << WIDTH_BITS), texelHeight), texel.z), 0.0);
}

// render.Lerp, for channels from 0 to 255. The sum is a multiple of 1/256, so adding a little
// more than a half also allows for channels that are not quite whole.
vec4 lerp(vec4 a, vec4 b, int weight) { return floor(a + (b - a) * (float(weight) / 256.0) + 0.502); }

#if MAPPED
vec4 fetch(ivec2 at) { return fetchFrom(image.xyz, at); }

ivec2 mapped(ivec2 d) {
	return planesAt(ivec4(planeU.x, planeV.x, 0, 0), ivec4(planeU.y, planeV.y, 0, 0), ivec4(planeU.z, planeV.z, 0, 0), d).xy;
}

vec4 sampled(ivec2 d) {
	ivec2 last = ivec2(planeU.w, planeV.w);
	ivec2 at = min(max(mapped(d) >> image.w, 0), last), near = at >> 8;
#if LINEAR
	ivec2 weight = at & ((extras.x & filtered) != 0 ? 255 : 0), far = min(at + 256, last) >> 8;
	vec4 upper = lerp(fetch(near) * 255.0, fetch(ivec2(far.x, near.y)) * 255.0, weight.x);
	vec4 lower = lerp(fetch(ivec2(near.x, far.y)) * 255.0, fetch(far) * 255.0, weight.x);
	return lerp(upper, lower, weight.y) * (1.0 / 255.0);
#else
	return fetch(near);
#endif
}
#else
vec4 sampled(ivec2 d) { return fetchFrom(ivec3(int(imageRows.x) << WIDTH_BITS, imageRows.y, 0), d); }
#endif

#if EDGED
// An edge's value takes 48 bits. A float gives it to within 2^27, which settles the sign
// unless it is so small that the low 32 bits are all of it. So those decide on a nudge that
// outweighs only a small value.
bool outsideEdges(ivec2 d) {
	vec4 rough = edgeRoughC + vec4(edgeA) * float(d.x) + vec4(edgeB) * float(d.y);
	bvec4 negative = lessThan(planesAt(edgeLowC, edgeA, edgeB, d), ivec4(0));
	const float nudge = 1073741824.0;
	vec4 inside = rough + mix(vec4(nudge), vec4(-nudge), negative);
	// The sign bits say whether any is negative, at less cost than the least of them does.
	ivec4 signs = floatBitsToInt(inside);
#if OUTLINED
	signs |= floatBitsToInt(vec4(gl_FragCoord.xy - box.xy, box.zw - gl_FragCoord.xy));
#endif
	return (signs.x | signs.y | signs.z | signs.w) < 0;
}
#endif

#if EFFECTS
bool outsideSpan(ivec2 d) {
	bool hasSpans = (extras.x & spanned) != 0;
	ivec2 span = lookUp(scopes, hasSpans ? extras.y + d.y : 0).xy - view.x;
	return hasSpans && (d.x < span.x || d.x >= span.y);
}

vec4 recolored(vec4 p, ivec2 recolor) {
	vec4 rest = channels(recolor.y); // the weight's two bytes, Dim and ByValue
	float level = rest.w != 0.0 ? max(p.r, max(p.g, p.b)) : p.a;
	level = max(level - times(p, rest.zzzz).a, 0.0);
	return lerp(p, vec4(times(channels(recolor.x), vec4(level)).rgb, p.a), recolor.y & 0xffff);
}

vec4 shadeAt(ivec2 d) {
	vec4 factor = vec4(clamp(planesAt(shadeOrigin, shadeStepX, shadeStepY, d) >> 16, 0, 255));
	return min(factor, factor.a);
}
#endif

#if CUSTOM
vec4 customized(vec4 p, ivec2 d); // in custom.glsl
#endif

void main() {
#if OUTLINED
	ivec2 d = ivec2(gl_FragCoord.xy);
#else
	ivec2 d = ivec2(position.xy);
#endif
#if EFFECTS
	if (outsideEdges(d) || outsideSpan(d)) discard;
#endif

	vec4 p = sampled(d);
#if CUSTOM
	p = customized(p, d);
#endif
#if EFFECTS
	p = times(recolored(recolored(whole(p), recolors.xy), recolors.zw), shadeAt(d));
	if ((extras.x & hidesAlpha) != 0) p.a = 0.0;
#elif COLORED
	p = roundEven(p * color);
#endif
#if BACKDROP
	p = blend(extras.x & modeMask, p, whole(texelFetch(picture, d, 0)));
#endif
#if EDGED && !EFFECTS
	// These programs serve only blending that a clear source leaves unchanged. Drivers skip hidden
	// pixels sooner in a shader that cannot discard.
	p *= outsideEdges(d) ? 0.0 : 1.0 / 255.0;
#elif COLORED
	p *= 1.0 / 255.0;
#endif
	result = p;
}
