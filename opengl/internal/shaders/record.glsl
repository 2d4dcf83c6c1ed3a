// Reads a quad's record, which is render.Quad and render.Detail byte for byte. Planes and
// edges count from the anchor until moveOrigin.

int record = 0, features = 0;

bool has(int feature) { return (features & feature) != 0; }

// The rest of a render.Quad. Its source is the image and the two corners of Src.
struct Quad {
	ivec2 anchor, size;
	ivec3 source;
	int color, mode;
};

// Reads the record, and its features. The anchor is moved by the offset of a scope.
Quad readQuad(int scope) {
	ivec4 first = lookUp(quads, QUAD_TEXELS * record), second = lookUp(quads, QUAD_TEXELS * record + 1);
	features = second.w >> 8;
	ivec2 anchor = ivec2(uvec2(first.xy) + uvec2(lookUp(scopes, scope + SCOPE_OFFSET).xy));
	return Quad(anchor, halves(first.z), ivec3(second.y, first.w, second.x), second.z, second.w & 255);
}

// The part of a quad's box that is inside a scope's clip and the framebuffer.
vec4 clippedPart(Quad quad, int scope) {
	ivec2 clip = lookUp(scopes, scope + SCOPE_CLIP).xy;
	return visiblePart(max(quad.anchor, halves(clip.x)), min(quad.anchor + quad.size, halves(clip.y)));
}

ivec4 detail(int i) { return lookUp(details, DETAIL_TEXELS * record + i); }

#if MAPPED
void setPlanes(ivec3 u, ivec3 v, int shift) {
	// The linear filter starts from the texel half a texel back.
	uint back = has(FEATURE_LINEAR) ? 1u << (shift - 1) : 0u;
	planeU.xyz = ivec3(int(uint(u.x) - back), u.yz);
	planeV.xyz = ivec3(int(uint(v.x) - back), v.yz);
	image.w = shift - 8;
}

void setMapping() {
	const int one = 256, middle = one / 2;
	planeU.xyz = ivec3(middle, one, 0);
	planeV.xyz = ivec3(middle, 0, one);
	image.w = 0;
	if (has(FEATURE_MAPPED)) {
		ivec4 first = detail(4), second = detail(5);
		setPlanes(first.xyz, ivec3(first.w, second.xy), second.z);
	}
}
#endif

#if EDGED
void setEdges() {
	ivec4 a = ivec4(0), b = a, c = a, d = a;
	if (has(FEATURE_EDGED)) {
		a = detail(0), b = detail(1), c = detail(2), d = detail(3);
	}
	edgeA = ivec4(a.x, b.x, c.x, d.x);
	edgeB = ivec4(a.y, b.y, c.y, d.y);
	edgeLowC = ivec4(a.z, b.z, c.z, d.z);
	// A signed low half keeps a small negative C exact.
	edgeRoughC = vec4(ivec4(a.w, b.w, c.w, d.w) - (edgeLowC >> 31)) * 4294967296.0 + vec4(edgeLowC);
}
#endif

#if EFFECTS
void setEffects(int factor) {
	recolors = ivec4(0);
	if (has(FEATURE_RECOLORED)) {
		recolors = ivec4(detail(5).w, detail(6).xyz);
	}
	shadeOrigin = ivec4(channels(factor)) << 16;
	shadeStepX = ivec4(0);
	shadeStepY = ivec4(0);
	if (has(FEATURE_SHADED)) {
		ivec4 a = detail(6), b = detail(7), c = detail(8), d = detail(9);
		shadeOrigin = ivec4(a.w, b.z, c.y, d.x);
		shadeStepX = ivec4(b.x, b.w, c.z, d.y);
		shadeStepY = ivec4(b.y, c.x, c.w, d.z);
	}
}
#endif

#if MAPPED
// Makes all planes and edges count from the pixel that lies at d from the anchor.
void moveOrigin(ivec2 d) {
	ivec4 moved = planesAt(ivec4(planeU.x, planeV.x, 0, 0), ivec4(planeU.y, planeV.y, 0, 0), ivec4(planeU.z, planeV.z, 0, 0), d);
	planeU.x = moved.x;
	planeV.x = moved.y;
#if EDGED
	edgeLowC = planesAt(edgeLowC, edgeA, edgeB, d);
	edgeRoughC += vec4(edgeA) * float(d.x) + vec4(edgeB) * float(d.y);
#endif
#if EFFECTS
	shadeOrigin = planesAt(shadeOrigin, shadeStepX, shadeStepY, d);
#endif
}
#endif

#if CUSTOM
// Fragment.scale: the detail's last word or, if that is 0, what the mapping implies.
float scaleOfQuad() {
	float given = intBitsToFloat(detail(DETAIL_TEXELS - 1).w);
	if (given != 0.0) return given;
	float area = abs(float(planeU.y) * float(planeV.z) - float(planeU.z) * float(planeV.y));
	return area == 0.0 ? 1.0 : floor(float(256 << image.w) / sqrt(area) * 4096.0 + 0.5) / 4096.0;
}
#endif
