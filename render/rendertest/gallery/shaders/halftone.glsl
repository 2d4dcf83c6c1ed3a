uniform bool inverted; // = 0

vec4 shade(Fragment f) {
	vec2 grid = mat2(0.8, 0.6, -0.6, 0.8) * f.position / 6.0;
	float size = sqrt(1.0 - dot(f.color.rgb, vec3(1.0 / 3.0)) * 0.99) * 0.6;
	float paper = smoothstep(size - 0.1, size + 0.1, length(grid - round(grid)));
	return vec4(vec3(inverted ? 1.0 - paper : paper), 1);
}
