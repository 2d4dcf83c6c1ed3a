// What a user's shader is built on. Names that start with mp_ are the only ones of ours that its code can see.

ivec4 mp_words(int param) {
	int at = int(uint(extras.x) >> flagBits) + 2 * param;
	return ivec4(lookUp(materials, at).xy, lookUp(materials, at + 1).xy);
}

vec4 mp_param(int param) { return intBitsToFloat(mp_words(param)); }

ivec3 mp_place(int param) { return placeOf(mp_words(param).x, halves(mp_words(param).y)); }

ivec2 mp_size(int param) { return halves(mp_words(param).z) - halves(mp_words(param).y); }

vec4 mp_texel(ivec3 place, ivec2 size, ivec2 at) {
	vec4 p = fetchFrom(place, max(min(at, size - 1), 0));
	return min(size.x, size.y) == 0 ? vec4(0) : p;
}

#if MESH
vec4 mp_attribute(int i, int size) {
	ivec3 at = lookUp(scopes, corners.w + i).x + corners.xyz * size;
	vec4 value = vec4(0);
	for (int k = 0; k < size; k++) {
		vec3 v = intBitsToFloat(ivec3(word(at.x + k), word(at.y + k), word(at.z + k)));
		value[k] = v.x + (v.y - v.x) * position.z + (v.z - v.x) * position.w;
	}
	return value;
}
#endif

vec4 mp_run(vec4 color, vec2 uv, vec2 position, ivec3 place, ivec2 size, float scale);

vec4 customized(vec4 p, ivec2 d) {
	int one = 256 << image.w;
	// The linear filter's planes stand half a texel back.
	vec2 uv = vec2(mapped(d) + ((extras.x & filtered) != 0 ? one >> 1 : 0)) / float(one);
	vec2 inPass = vec2((d + halves(extras.z)) & 0xffff) + 0.5;
	ivec2 size = (ivec2(planeU.w, planeV.w) >> 8) + 1;
	p = mp_run(whole(p) * (1.0 / 255.0), uv, inPass, image.xyz, size, intBitsToFloat(extras.w));
	p = whole(clamp(p, 0.0, 1.0));
	return min(p, p.a) * (1.0 / 255.0);
}
