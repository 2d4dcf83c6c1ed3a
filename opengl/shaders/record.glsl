// Reads a quad's record, which is render.Quad and render.Detail byte for byte.

uniform isamplerBuffer quads, details;

int record = 0, features = 0;

bool has(int feature) { return (features & feature) != 0; }

ivec4 detail(int i) { return texelFetch(details, DETAIL_TEXELS * record + i); }

#if MAPPED
void setPlanes(ivec3 u, ivec3 v, int shift) {
	planeU = ivec4(u, shift);
	planeV = ivec4(v, ~255);
	if (has(FEATURE_LINEAR)) {
		uint halfTexel = 1u << (shift - 1);
		planeU.x = int(uint(u.x) - halfTexel);
		planeV.x = int(uint(v.x) - halfTexel);
		planeV.w = ~0;
	}
}

void setMapping() {
	planeU = ivec4(0, 256, 0, 8);
	planeV = ivec4(0, 0, 256, ~255);
	if (has(FEATURE_MAPPED)) {
		ivec4 first = detail(4), second = detail(5);
		setPlanes(first.xyz, ivec3(first.w, second.xy), second.z);
	}
}

void setEdges() {
	ivec4 a = ivec4(0), b = a, c = a, d = a;
	if (has(FEATURE_EDGED)) {
		a = detail(0), b = detail(1), c = detail(2), d = detail(3);
	}
	edgeA = ivec4(a.x, b.x, c.x, d.x);
	edgeB = ivec4(a.y, b.y, c.y, d.y);
	edgeLowC = ivec4(a.z, b.z, c.z, d.z);
	edgeRoughC = vec4(a.w, b.w, c.w, d.w) * 4294967296.0 + vec4(uvec4(edgeLowC));
}
#endif

#if EFFECTS
void setEffects(int color) {
	recolors = ivec4(0);
	if (has(FEATURE_RECOLORED)) {
		recolors = ivec4(detail(5).w, detail(6).xyz);
	}
	shadeOrigin = ivec4(channels(color)) << 16;
	shadeStepX = shadeStepY = ivec4(0);
	if (has(FEATURE_SHADED)) {
		ivec4 a = detail(6), b = detail(7), c = detail(8), d = detail(9);
		shadeOrigin = ivec4(a.w, b.z, c.y, d.x);
		shadeStepX = ivec4(b.x, b.w, c.z, d.y);
		shadeStepY = ivec4(b.y, c.x, c.w, d.z);
	}
}
#endif
