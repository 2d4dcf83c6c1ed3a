vec3 eye = vec3(0, 0, -1);

void bulge(vec2 p, inout vec3 normal) {
	vec2 whole, part = modf(p, whole) - 0.5;
	normal.xy += sin(part * 6.2831853) * 0.3;
	normal = normalize(normal);
}

vec4 shade(Fragment f) {
	vec3 normal = faceforward(vec3(0, 0, 1), eye, vec3(0, 0, 1));
	bulge(f.uv / 32.0, normal);
	vec4 c = smoothTexel(f.source, f.uv + refract(eye, normal, 0.7).xy * 20.0);
	return c + c.a * 0.4 * pow(max(dot(reflect(eye, normal), normalize(vec3(1, -1, 2))), 0.0), 16.0);
}
