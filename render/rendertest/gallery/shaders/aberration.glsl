uniform float spread; // = 0.02

vec4 shade(Fragment f) {
	vec2 outward = (f.uv - 0.5 * f.source.size) * spread;
	vec4 c = f.color;
	c.r = smoothTexel(f.source, f.uv + outward).r;
	c.b = smoothTexel(f.source, f.uv - outward).b;
	return c;
}
