uniform Image layer;

vec3 blended(int mode, vec3 a, vec3 b) {
	switch (mode) {
	case 0: return a * b;
	case 1: b = 1.0 - b; // and on as a difference
	case 2: a = abs(a - b); break;
	case 3:
		vec3 bright = 1.0 - 2.0 * (1.0 - a) * (1.0 - b);
		return mix(2.0 * a * b, bright, greaterThan(a, vec3(0.5)));
	default: a = min(a + b, 1.0);
	}
	return a;
}

vec4 shade(Fragment f) {
	vec4 over = texel(layer, ivec2(f.position) % layer.size);
	return vec4(blended(int(f.position.x) / 24 % 5, f.color.rgb, over.rgb), 1);
}
