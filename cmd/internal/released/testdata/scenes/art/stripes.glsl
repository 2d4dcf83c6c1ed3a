uniform Image pattern;
uniform vec2 shift;

vec4 shade(Fragment f) {
	return texel(pattern, ivec2(f.uv + shift)) * f.color.a;
}
