const int STEPS = 48;

float scene(in vec3 p) { return min(length(p - vec3(0, 0, 3)) - 1.0, p.y + 1.0); }

vec3 normalAt(vec3 p) {
	vec2 e = vec2(0.01, 0);
	return normalize(vec3(scene(p + e.xyy) - scene(p - e.xyy), scene(p + e.yxy) - scene(p - e.yxy), scene(p + e.yyx) - scene(p - e.yyx)));
}

bool march(vec3 ray, out float along) {
	along = 0.0;
	for (int i = 0; i < STEPS; i++) {
		float d = scene(ray * along);
		if (d < 0.001) return true;
		if ((along += d) > 12.0) break;
	}
	return false;
}

vec4 shade(Fragment f) {
	vec2 p = (2.0 * f.uv - vec2(f.source.size)) / float(f.source.size.y);
	vec3 ray = normalize(vec3(p.x, -p.y, 1.5)), c = vec3(0.5, 0.7, 0.9);
	float along;
	if (march(ray, along)) {
		float light = max(dot(normalAt(ray * along), normalize(vec3(1, 2, -1))), 0.0);
		c = mix(vec3(0.1 + 0.8 * light), c, smoothstep(3.0, 9.0, along));
	}
	return vec4(sqrt(c), 1);
}
