uniform Image palette;

vec4 shade(Fragment f) {
	float level = dot(f.color.rgb, vec3(0.25, 0.6, 0.15));
	return smoothTexel(palette, vec2(level * float(palette.size.x), 4.5)) * f.color.a;
}
