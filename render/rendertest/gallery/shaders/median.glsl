#define ORDER(a, b) { vec4 low = min(a, b); b = max(a, b); a = low; }

vec4 shade(Fragment f) {
	vec4 v[5];
	const ivec2 offsets[] = ivec2[](ivec2(0), ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1));
	for (int i = 0; i < 5; i++) v[i] = texel(f.source, ivec2(f.uv) + offsets[i]);
	for (int i = 0; i < 3; i++)
		for (int j = i + 1; j < 5; j++) ORDER(v[i], v[j])
	return v[2];
}
