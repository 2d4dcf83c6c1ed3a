uniform float time; // = 3

float hash(vec2 cell) {
	uvec2 q = uvec2(ivec2(cell) + 4096) * uvec2(73856093u, 19349663u);
	return float((q.x ^ q.y) * 83492791u >> 8) * exp2(-24.0);
}

float noise(vec2 p) {
	vec2 i = floor(p), t = fract(p);
	t = t * t * (3.0 - 2.0 * t);
	const vec2 e = vec2(1, 0);
	return mix(mix(hash(i), hash(i + e.xy), t.x), mix(hash(i + e.yx), hash(i + e.xx), t.x), t.y);
}

vec4 shade(Fragment f) {
	const mat2 turn = mat2(1.6, 1.2, -1.2, 1.6);
	vec2 p = f.position / 64.0 + time * 0.1;
	float sum = 0.0, gain = 0.5;
	for (int octave = 0; octave < 5; octave++, gain *= 0.5) {
		sum += gain * noise(p);
		p = turn * p;
	}
	return vec4(mix(vec3(0.3, 0.5, 0.9), vec3(1), smoothstep(0.35, 0.75, sum)), 1);
}
