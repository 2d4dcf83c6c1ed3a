uniform float slices; // = 6

vec4 shade(Fragment f) {
	vec2 middle = vec2(f.source.size) / 2.0, p = f.uv - middle;
	float wedge = 2.0 * acos(-1.0) / slices;
	float angle = abs(mod(atan(p.y, p.x), wedge) - wedge / 2.0);
	return smoothTexel(f.source, middle + length(p) * vec2(cos(angle), sin(angle)));
}
