const float bayer[16] = float[16](0., 8., 2., 10., 12., 4., 14., 6., 3., 11., 1., 9., 15., 7., 13., 5.);
uniform float levels; // = 4

vec4 shade(Fragment f) {
	ivec2 p = ivec2(f.position) & 3;
	float bias = (bayer[p.y << 2 | p.x] + 0.5) / 16.0;
	return vec4(floor(f.color.rgb * levels + bias) / levels, f.color.a);
}
