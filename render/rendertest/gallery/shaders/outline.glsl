uniform float width; // = 2
uniform vec3 ink; // = 1 0.8 0

vec4 shade(Fragment f) {
	int reach = int(ceil(width * f.scale));
	float most = 0.0;
	for (int y = -reach; y <= reach; y++) {
		for (int x = -reach; x <= reach; x++) {
			if (x * x + y * y > reach * reach) continue;
			most = max(most, texel(f.source, ivec2(f.uv) + ivec2(x, y)).a);
		}
	}
	return f.color + vec4(ink, 1) * most * (1.0 - f.color.a);
}
