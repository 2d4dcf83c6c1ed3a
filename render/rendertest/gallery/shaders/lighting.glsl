uniform Image normals;
uniform vec2 lamp; // = 0.4 0.3

struct Light { vec3 place, color; float reach; };

vec3 lit(Light l, vec3 p, vec3 n) {
	vec3 to = l.place - p;
	float d = length(to);
	vec3 half_ = normalize(to / d + vec3(0, 0, 1));
	return l.color * (max(dot(n, to / d), 0.0) + pow(max(dot(n, half_), 0.0), 24.0)) / (1.0 + d * d / l.reach);
}

vec4 shade(Fragment f) {
	vec2 p = f.uv / vec2(f.source.size);
	vec3 n = normalize(vec3(smoothTexel(normals, p * normals.size).xy * 2 - 1, 1));
	Light lights[2] = Light[](Light(vec3(lamp, 0.3), vec3(1, 0.9, 0.7), 0.5), Light(vec3(0.9, 0.8, 0.2), vec3(0.2, 0.3, 1), 0.2));
	vec3 light = vec3(0.15);
	for (int i = 0; i < lights.length(); i++) light += lit(lights[i], vec3(p, 0), n);
	return vec4(f.color.rgb * light, f.color.a);
}
