// Each entry of the order is one quad, or one triangle of a mesh.

void main() {
	ivec2 entry = lookUp(order, boxIndex()).xy;
	int scope = entry.y;
	record = entry.x;
#if MESH
	int triangle = ~entry.x, meshEntries = scope + SCOPE_PAIRS;
	if (triangle >= 0) record = lookUp(scopes, meshEntries).x;
#endif
	Quad quad = readQuad(scope);

	int textured = int(!has(FEATURE_SOLID));
	ivec2 firstTexel = halves(quad.source.y) * textured;
	ivec3 place = placeOf(quad.source.x * textured, firstTexel);
#if MAPPED
	image.xyz = place;
	setMapping();
	ivec2 lastTexel = (halves(quad.source.z) - firstTexel - 1) * textured;
	planeU.w = lastTexel.x << 8;
	planeV.w = lastTexel.y << 8;
#endif
#if EDGED
	setEdges();
#endif
	// With the blender set for normal, a source with no alpha is added.
	bool addsByAlpha = quad.mode == ADD && run.y != 0;
#if EFFECTS
	setEffects(quad.color);
#elif COLORED
	color = channels(quad.color);
	if (addsByAlpha) color.a = 0.0;
#endif
#if MESH
	if (triangle >= 0) {
		setTriangle(triangle, meshEntries, quad.anchor, quad.size);
		setTriangleShade(meshEntries, quad.color);
	}
#endif

	vec4 part = clippedPart(quad, scope);
	ivec2 toFramebuffer = view.xy - quad.anchor;
#if MAPPED
	moveOrigin(toFramebuffer);
#endif
#if OUTLINED
	box = part;
	placeVertex(outlineCorner(part), depthOf(boxIndex()));
#else
	placeVertex(cornerOf(part), depthOf(boxIndex()));
#endif
	texelHeight = 1.0 / float(textureSize(atlas, 0).y);
#if !MAPPED
	imageRows = vec2(place.x >> WIDTH_BITS, place.y) + 0.5;
	vec2 inSource = textured != 0 ? position + vec2(toFramebuffer) : vec2(0.5);
	position = inSource + vec2(place.x & ((1 << WIDTH_BITS) - 1), place.z);
#endif

#if EFFECTS || LINEAR || CUSTOM
	bool mixesTexels = has(FEATURE_LINEAR) && image.w != 0;
	extras = ivec3(quad.mode + (mixesTexels ? filtered : 0) + (addsByAlpha ? hidesAlpha : 0), 0, 0);
#endif
#if EFFECTS
	ivec2 spans = lookUp(scopes, scope + SCOPE_SPANS).xy;
	extras.x += spans.x * spanned;
	extras.y = spans.y + view.y;
#endif
#if CUSTOM
	firstPosition = vec2(view.xy - lookUp(scopes, scope + SCOPE_ORIGIN).xy) + 0.5;
	extras.x += lookUp(materials, detail(9).w).x << flagBits;
	extras.z = floatBitsToInt(scaleOfQuad());
#if MESH
	corners = ivec4(vertices, meshEntries + 3);
	position.zw = cornerWeights(position.xy + vec2(toFramebuffer));
#endif
#endif
}
