uniform float time; // = 2.5

vec4 shade(Fragment f) {
	vec2 p = f.position / 40.0;
	float v = sin(p.x + time) + sin((p.y + time) * 0.7) + sin(length(p - 2.0) * 1.5 - time);
	return vec4(0.5 + 0.5 * sin(v * radians(120.0) + vec3(0, 2, 4)), 1) * f.color.a;
}
