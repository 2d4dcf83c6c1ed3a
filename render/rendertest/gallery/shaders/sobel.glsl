const mat3 across = mat3(-1, -2, -1, 0, 0, 0, 1, 2, 1);

float luma(Image picture, ivec2 at) { return dot(texel(picture, at).rgb, vec3(0.299, 0.587, 0.114)); }

vec4 shade(Fragment f) {
	mat3 down = transpose(across);
	vec2 slope = vec2(0);
	for (int i = 0; i < 9; i++)
		slope += luma(f.source, ivec2(f.uv) + ivec2(i / 3, i % 3) - 1) * vec2(across[i / 3][i % 3], down[i / 3][i % 3]);
	return vec4(vec3(length(slope)), 1);
}
