float box(vec2 p, vec2 size, float corner) {
	vec2 d = abs(p) - size + corner;
	return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0) - corner;
}

float blend(float a, float b, float k) {
	float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
	return mix(b, a, h) - k * h * (1.0 - h);
}

vec4 shade(Fragment f) {
	vec2 p = (f.uv - vec2(f.source.size) / 2) / float(f.source.size.y);
	float d = blend(box(p + vec2(0.2, 0), vec2(0.3, 0.2), 0.05), length(p - vec2(0.25, 0.1)) - 0.2, 0.1);
	vec3 c = d > 0.0 ? vec3(0.9, 0.6, 0.3) : vec3(0.4, 0.7, 1);
	c *= (1.0 - exp(-9.0 * abs(d))) * (0.85 + 0.15 * cos(90.0 * d));
	return vec4(mix(c, vec3(1), 1.0 - smoothstep(0.0, 0.02, abs(d))), 1);
}
