vec4 shade(Fragment f) {
	vec2 p = f.uv / vec2(f.source.size);
	return vec4(f.color.rgb * pow(16.0 * p.x * p.y * (1.0 - p.x) * (1.0 - p.y), 0.35), f.color.a);
}
