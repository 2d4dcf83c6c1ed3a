// Each entry of the order is one quad. The records are render.Quad and render.Detail, byte for byte.

uniform isamplerBuffer quads, details;
uniform isampler2DArray order, images;
// The first quad of the page; then 0 if the destination is known to be opaque, else 1.
uniform ivec2 run;

int record = 0, features = 0;

bool has(int feature) { return (features & feature) != 0; }

ivec4 detail(int i) { return texelFetch(details, DETAIL_TEXELS * record + i); }

#if MAPPED
void setMapping() {
	planeU = ivec4(0, 256, 0, 8);
	planeV = ivec4(0, 0, 256, ~255);
	if (has(FEATURE_MAPPED)) {
		ivec4 first = detail(4), second = detail(5);
		planeU = ivec4(first.xyz, second.z);
		planeV.xyz = ivec3(first.w, second.xy);
		if (has(FEATURE_LINEAR)) {
			uint halfTexel = 1u << (planeU.w - 1);
			planeU.x = int(uint(planeU.x) - halfTexel);
			planeV.x = int(uint(planeV.x) - halfTexel);
			planeV.w = ~0;
		}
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

#if DUAL
vec4 weightsOf(int mode) {
	if (mode == NORMAL) return vec4(1, 1, 0, 0);
	if (mode == ADD) return vec4(1, 0, 0, 0);
	if (mode == SCREEN) return vec4(1, 0, 1, 0);
	if (mode == ERASE) return vec4(0, 1, 0, 0);
	if (mode == KEEP) return vec4(0, -1, 0, 1);
	if (mode == COPY) return vec4(1, 0, 0, 1);
	// Multiply adds the source only as far as the destination is clear.
	return vec4(run.y, 1, -1, 0);
}
#endif

void main() {
	ivec2 entry = lookUp(order, boxIndex());
	int scopeIndex = entry.y;
	record = entry.x - run.x;
	ivec4 first = texelFetch(quads, QUAD_TEXELS * record), second = texelFetch(quads, QUAD_TEXELS * record + 1);
	features = second.w >> 8;

	ivec2 at = ivec2(uvec2(first.xy) + uvec2(lookUp(scopes, scopeIndex)));
	ivec2 clip = lookUp(scopes, scopeIndex + 1);
	placeCorner(max(at, halves(clip.x)), min(at + halves(first.z), halves(clip.y)), 0.0);

	int textured = int(!has(FEATURE_SOLID));
	image = ivec3(lookUp(images, second.y * textured) << BLOCK_BITS, 1 - textured);
	position += vec2(view.xy - at);
#if MAPPED
	source = ivec4(halves(first.w), halves(second.x) - halves(first.w) - 1) * textured;
	setMapping();
	setEdges();
#else
	position = (position + vec2(halves(first.w))) * float(textured);
#endif
#if EFFECTS
	ivec2 spans = lookUp(scopes, scopeIndex + 2);
	anchor = ivec4(at - view.xy, spans.y + at.y, second.w & 255 | spans.x << 8);
	setEffects(second.z);
#elif COLORED
	color = channels(second.z);
#endif
#if DUAL
	weights = weightsOf(second.w & 255);
#endif
}
