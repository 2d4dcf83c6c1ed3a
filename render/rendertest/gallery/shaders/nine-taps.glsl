vec4 shade(Fragment f) {
	vec4 sum = vec4(0);
	for (int y = -1; y <= 1; y++)
		for (int x = -1; x <= 1; x++)
			sum += texel(f.source, ivec2(f.uv) + ivec2(x, y));
	return sum / 9.0;
}
