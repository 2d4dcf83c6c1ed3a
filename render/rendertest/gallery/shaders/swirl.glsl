uniform float strength; // = 2.5

mat2 rotation(float a) { float s = sin(a), c = cos(a); return mat2(c, s, -s, c); }

vec4 shade(Fragment f) {
	vec2 middle = vec2(f.source.size) * .5, p = f.uv - middle;
	p *= rotation(strength * pow(max(1. - length(p) / middle.y, 0.), 2.));
	return smoothTexel(f.source, middle + p);
}
