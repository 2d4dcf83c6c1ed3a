uniform float amount; // = 0.45

float hash(ivec2 p) {
	uint h = uint(p.x) * 2654435761u ^ uint(p.y) * 40503u;
	h = (h ^ h >> 15) * 0x2c1b3c6du;
	return float(h >> 16) / 65535.0;
}

vec4 shade(Fragment f) {
	float n = hash(ivec2(f.uv) / 3);
	if (n < amount) discard;
	float ember = 1.0 - smoothstep(amount, amount + 0.1, n);
	return mix(f.color, vec4(1, 0.45, 0.1, 1) * f.color.a, ember);
}
