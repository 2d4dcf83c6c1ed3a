// What a user's shader can use. It follows render.Fragment and render.Texels.

struct Image {
	ivec2 size;
	ivec3 mp_at;
};

struct Fragment {
	vec4 color;
	vec2 uv, position;
	Image source;
	float scale;
};

vec4 texel(Image from, ivec2 at) { return mp_texel(from.mp_at, from.size, at); }

vec4 smoothTexel(Image from, vec2 uv) {
	uv = clamp(uv, vec2(0.5), vec2(max(from.size, 1))) - 0.5;
	ivec2 at = ivec2(uv);
	vec2 far = uv - vec2(at);
	return mix(mix(texel(from, at), texel(from, at + ivec2(1, 0)), far.x), mix(texel(from, at + ivec2(0, 1)), texel(from, at + 1), far.x), far.y);
}

vec4 shade(Fragment f);
void mp_load();

vec4 mp_run(vec4 color, vec2 uv, vec2 position, ivec3 place, ivec2 size, float scale) {
	mp_load();
	return shade(Fragment(color, uv, position, Image(size, place), scale));
}
