uniform float amount; // = 0.8

const mat3 tone = mat3(0.39, 0.35, 0.27, 0.77, 0.69, 0.53, 0.19, 0.17, 0.13);

vec4 shade(Fragment f) {
	mat3 m = mat3(1.0 - amount) + tone * amount;
	f.color.rgb = m * f.color.rgb;
	return f.color;
}
