uniform int radius; // = 6
uniform vec2 direction; // = 1 0

vec4 shade(Fragment f) {
	float sigma = float(radius) / 2.5, total = 0.0;
	vec4 sum = vec4(0);
	for (int i = -radius; i <= radius; ++i) {
		float weight = exp(-float(i * i) / (2.0 * sigma * sigma));
		sum += weight * texel(f.source, ivec2(f.uv + direction * i));
		total += weight;
	}
	return sum / total;
}
