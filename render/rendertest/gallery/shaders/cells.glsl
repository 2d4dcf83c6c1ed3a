vec2 point(vec2 cell) { return 0.5 + 0.45 * sin(cell.yx * vec2(12.9, 7.3) + cell * vec2(3.1, 5.7)); }

vec4 shade(Fragment f) {
	vec2 p = f.position / 20.0, cell = floor(p);
	float nearest = 8.0, second = 8.0;
	for (float y = -1.; y <= 1.; y++)
	for (float x = -1.; x <= 1.; x++) {
		vec2 other = cell + vec2(x, y);
		float d = distance(p, other + point(other));
		if (d < nearest) { second = nearest; nearest = d; }
		else if (d < second) second = d;
	}
	return f.color * smoothstep(0.0, 0.3, second - nearest);
}
