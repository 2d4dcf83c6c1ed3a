uniform float time; // = 0.25

float random(vec2 p) { return fract(sin(dot(p, vec2(1.25, 7.5))) * 437.5); }

vec4 shade(Fragment f) {
	float tear = step(0.9, random(vec2(floor(f.uv.y / 4.0), time)));
	vec4 c = texel(f.source, ivec2(f.uv + vec2(tear * 12.0, 0)));
	return c * (0.8 + 0.4 * abs(random(f.position) - 0.5));
}
