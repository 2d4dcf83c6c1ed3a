// Each entry of the order is one quad, or one triangle of a mesh.

uniform isampler2DArray order;

void main() {
	ivec2 entry = lookUp(order, boxIndex());
	int scopeIndex = entry.y;
#if MESH
	int triangle = ~entry.x, meshEntries = scopeIndex + 3;
	if (triangle >= 0) entry.x = lookUp(scopes, meshEntries).x;
#endif
	record = entry.x - run.x;
	ivec4 first = texelFetch(quads, QUAD_TEXELS * record), second = texelFetch(quads, QUAD_TEXELS * record + 1);
	features = second.w >> 8;

	ivec2 at = ivec2(uvec2(first.xy) + uvec2(lookUp(scopes, scopeIndex))), size = halves(first.z);
#if MAPPED
	setMapping();
	setEdges();
#endif
#if MESH
	if (triangle >= 0) setTriangle(triangle, meshEntries, at, size);
#endif
	ivec2 clip = lookUp(scopes, scopeIndex + 1);
	placeCorner(max(at, halves(clip.x)), min(at + size, halves(clip.y)), 0.0);

	int textured = int(!has(FEATURE_SOLID));
	image.xyz = ivec3(placeOf(second.y * textured), 1 - textured);
	position += vec2(view.xy - at);
#if MAPPED
	source = ivec4(halves(first.w), halves(second.x) - halves(first.w) - 1) * textured;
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
#if MESH
	if (triangle >= 0) setTriangleShade(meshEntries, second.z);
#endif

#if CUSTOM
	image.w = lookUp(materials, detail(9).w).x;
#if MESH
	corners = ivec4(vertices, meshEntries + 3);
	cornerShares = cornerWeights(position);
#endif
#elif DUAL
	weights = weightsOf(second.w & 255);
#endif
}
