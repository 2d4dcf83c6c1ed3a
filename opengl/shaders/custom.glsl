// What a user's shader is built on. Names that start with mp_ are the only ones of ours that its code can see.

ivec4 mp_words(int param) { return ivec4(lookUp(materials, image.w + 2 * param), lookUp(materials, image.w + 2 * param + 1)); }

vec4 mp_param(int param) { return intBitsToFloat(mp_words(param)); }

// Where an image lies in the atlas, and its first texel there. The row length is 0 for a white one.
ivec4 mp_place(int param) { return ivec4(placeOf(mp_words(param).x), halves(mp_words(param).y)); }

ivec2 mp_size(int param) { return halves(mp_words(param).z) - halves(mp_words(param).y); }

vec4 mp_texel(ivec4 place, ivec2 size, ivec2 at) {
	vec4 p = fetchFrom(place.xy, place.zw + max(min(at, size - 1), 0));
	return min(size.x, size.y) == 0 ? vec4(0) : place.y == 0 ? vec4(1) : p;
}

#if MESH
vec4 mp_attribute(int i, int size) {
	ivec3 at = lookUp(scopes, corners.w + i).x + corners.xyz * size;
	vec4 value = vec4(0);
	for (int k = 0; k < size; k++) {
		vec3 v = intBitsToFloat(ivec3(word(at.x + k), word(at.y + k), word(at.z + k)));
		value[k] = v.x + (v.y - v.x) * cornerShares.x + (v.z - v.x) * cornerShares.y;
	}
	return value;
}
#endif

vec4 mp_run(vec4 color, vec2 uv, vec2 position, ivec4 place, ivec2 size, float scale);

vec4 customized(vec4 p, ivec2 d) {
	// A linear or an unmapped quad's planes stand half a texel back.
	vec2 uv = vec2(mapped(d) + (int(planeV.w == ~0 || planeU.w == 8) << planeU.w - 1)) / float(1 << planeU.w);
	float area = abs(float(planeU.y) * float(planeV.z) - float(planeU.z) * float(planeV.y));
	float scale = area == 0.0 ? 1.0 : floor(float(1 << planeU.w) / sqrt(area) * 4096.0 + 0.5) / 4096.0;
	p = mp_run(p * (1.0 / 255.0), uv, vec2(view.xy + anchor.xy + d) + 0.5, ivec4(image.x, image.y * (1 - image.z), source.xy), source.zw + 1, scale);
	p = whole(clamp(p, 0.0, 1.0));
	return min(p, p.a);
}
