uniform vec2 seed; // = -0.4 0.3

vec4 shade(Fragment f) {
	vec2 z = (f.uv / vec2(f.source.size) - 0.5) * vec2(3.2, 2.4);
	int n = 0;
	while (n < 32 && dot(z, z) < 64.0) {
		z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + seed;
		n++;
	}
	if (n == 32) return vec4(0, 0, 0, 1);
	float level = float(n) - log2(log2(dot(z, z)));
	return vec4(0.5 + 0.5 * cos(level * 0.4 + vec3(3, 3.6, 4)), 1);
}
