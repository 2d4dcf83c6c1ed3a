uniform float tilt; // = 0.6

vec4 shade(Fragment f) {
	vec2 size = f.source.size;
	mat3 project = mat3(vec3(1, 0, 0), vec3(0.1, 1, -tilt), vec3(0, 0, 1));
	vec3 p = inverse(project) * vec3(f.uv / size - 0.5, 1);
	vec2 at = p.xy / p.z + 0.5, inside = clamp(min(at, 1.0 - at) * 30.0, 0.0, 1.0);
	return smoothTexel(f.source, at * size) * inside.x * inside.y * sign(determinant(project));
}
