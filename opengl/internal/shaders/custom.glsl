// What a user's shader is built on. It follows render.Shading.

struct Image {
	ivec2 size;
	ivec3 place;
};

struct Fragment {
	vec4 color;
	vec2 uv, position;
	Image source;
	float scale;
};

vec4 texel(Image from, ivec2 at) {
	vec4 p = fetchFrom(from.place, max(min(at, from.size - 1), 0));
	return min(from.size.x, from.size.y) == 0 ? vec4(0) : p;
}

vec4 smoothTexel(Image from, vec2 uv) {
	uv = clamp(uv, vec2(0.5), vec2(max(from.size, 1))) - 0.5;
	ivec2 at = ivec2(uv);
	vec2 far = uv - vec2(at);
	return mix(mix(texel(from, at), texel(from, at + ivec2(1, 0)), far.x), mix(texel(from, at + ivec2(0, 1)), texel(from, at + 1), far.x), far.y);
}

ivec4 paramWords(int param) {
	int at = int(uint(extras.x) >> flagBits) + 2 * param;
	return ivec4(lookUp(materials, at).xy, lookUp(materials, at + 1).xy);
}

vec4 numberParam(int param) { return intBitsToFloat(paramWords(param)); }

// The words are an image and the two corners of its part.
Image imageParam(int param) {
	ivec4 words = paramWords(param);
	return Image(halves(words.z) - halves(words.y), placeOf(words.x, halves(words.y)));
}

#if MESH
vec4 meshAttribute(int i, int size) {
	ivec3 at = lookUp(scopes, corners.w + i).x + corners.xyz * size;
	vec4 value = vec4(0);
	for (int k = 0; k < size; k++) {
		vec3 v = intBitsToFloat(ivec3(word(at.x + k), word(at.y + k), word(at.z + k)));
		value[k] = v.x + (v.y - v.x) * position.z + (v.z - v.x) * position.w;
	}
	return value;
}
#endif

// These two follow, from custom.go.
void loadInputs();
vec4 shade(Fragment f);

vec4 customized(vec4 p, ivec2 d) {
	int one = 256 << image.w;
	// The linear filter's planes stand half a texel back.
	vec2 uv = vec2(mapped(d) + ((extras.x & filtered) != 0 ? one >> 1 : 0)) / float(one);
	Image source = Image((ivec2(planeU.w, planeV.w) >> 8) + 1, image.xyz);
	loadInputs();
	p = shade(Fragment(whole(p) * (1.0 / 255.0), uv, firstPosition + vec2(d), source, intBitsToFloat(extras.z)));
	p = whole(clamp(p, 0.0, 1.0));
	return min(p, p.a) * (1.0 / 255.0);
}
