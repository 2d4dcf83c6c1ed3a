uniform int block; // = 6

vec4 shade(Fragment f) {
	ivec2 corner = ivec2(f.uv) / block * block;
	bool border = any(equal(ivec2(f.uv), corner));
	return texel(f.source, corner + block / 2) * (border ? vec4(0.7, 0.7, 0.7, 1) : vec4(1));
}
