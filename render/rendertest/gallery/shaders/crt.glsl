#define CURVE 0.12
#define PI 3.14159265

vec2 bend(vec2 p) {
	p = p * 2.0 - 1.0;
	p *= 1.0 + CURVE * dot(p, p) * 0.5;
	return p * 0.5 + 0.5;
}

vec4 shade(Fragment f) {
	vec2 size = vec2(f.source.size), p = bend(f.uv / size);
	vec2 edge = smoothstep(0.0, 0.04, p) * smoothstep(0.0, 0.04, 1.0 - p);
	vec3 c = smoothTexel(f.source, p * size).rgb;
	c *= 0.8 + 0.2 * sin(p.y * size.y * PI);
	vec3 mask = vec3(0.85);
	mask[int(f.position.x) % 3] = 1.15;
	return vec4(c * mask * edge.x * edge.y, 1);
}
