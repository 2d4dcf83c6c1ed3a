uniform float time; // = 1.7

vec4 shade(Fragment f) {
	vec2 p = f.uv / 24.0;
	vec2 ripple = vec2(sin(p.y * 2.1 + time * 3.0), cos(p.x * 1.7 - time * 2.0)) * 2.5;
	vec4 c = smoothTexel(f.source, f.uv + ripple);
	float glint = pow(0.5 + 0.5 * sin(p.x * 3.0 + p.y * 2.0 + time), 8.0);
	return vec4(mix(c.rgb, vec3(0.1, 0.4, 0.7) * c.a, 0.35) + glint * 0.25 * c.a, c.a);
}
