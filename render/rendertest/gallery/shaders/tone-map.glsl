uniform float exposure; // = 1.8

vec4 shade(Fragment f) {
	if (f.color.a == 0.0) return vec4(0);
	vec3 light = pow(f.color.rgb / f.color.a, vec3(2.2)) * exposure;
	return vec4(pow(tanh(light) + 1e-3, vec3(1.0 / 2.2)), 1) * f.color.a;
}
