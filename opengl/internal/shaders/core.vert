// Each entry of the order is the core of its quad: pixels that the quad is sure to paint opaque. See
// cores.go in package batch. The floats below are inexact, so the corners are checked afterwards, and
// a core that is in doubt is left out. That costs only time.

// How far in pixels a core is set in from its texels, and how far it must then be found to lie.
const float inset = 0.25, leeway = 0.125;
// A corner further off than this might be rounded by more than the leeway.
const float farthest = 32768.0;

// The opaque texels of a quad, counted from its source's corner. It is empty if none are known.
vec4 opaqueTexels(Quad quad) {
	if (has(FEATURE_SOLID)) return vec4(0, 0, quad.size);
	uvec3 mixed = uvec3(quad.source) * uvec3(CORE_FACTORS);
	int at = 2 * int((mixed.x + mixed.y + mixed.z) >> (32 - CORE_BITS));
	ivec4 core = lookUp(cores, at + 1);
	return lookUp(cores, at).xyz == quad.source ? vec4(core) : vec4(0);
}

bool allWithin(vec4 values, float low, float high) {
	return all(greaterThanEqual(values, vec4(low))) && all(lessThanEqual(values, vec4(high)));
}

bool insideEdge(int i, vec4 x, vec4 y) {
	float a = float(edgeA[i]), b = float(edgeB[i]);
	return all(greaterThanEqual(edgeRoughC[i] + a * x + b * y, vec4(leeway * (abs(a) + abs(b)))));
}

void main() {
	ivec2 entry = lookUp(order, boxIndex()).xy;
	int scope = entry.y;
	record = entry.x;
	Quad quad = readQuad(scope);
	bool keepsAlpha = quad.mode == NORMAL && channels(quad.color).a == 255.0 && !has(FEATURE_SHADED | FEATURE_CUSTOM);
	bool sure = keepsAlpha && lookUp(scopes, scope + SCOPE_SPANS).x == 0;
	vec4 texels = opaqueTexels(quad);
	if (has(FEATURE_SOLID)) features &= FEATURE_EDGED;
	if (has(FEATURE_LINEAR)) texels.zw -= 1.0; // The filter reads the next texels too.

	vec4 part = clippedPart(quad, scope);
	ivec2 middle = ivec2(part.xy + part.zw) >> 1;
	setMapping();
	setEdges();
	moveOrigin(view.xy + middle - quad.anchor);

	// The corners are where the mapping gives those of the texels. They count from the middle pixel's centre.
	float unit = 1.0 / float(256 << image.w);
	vec3 u = vec3(planeU.xyz) * unit, v = vec3(planeV.xyz) * unit;
	vec2 perPixel = vec2(abs(u.y) + abs(u.z), abs(v.y) + abs(v.z));
	vec2 rounding = texels.zw / 65536.0;
	vec4 outer = texels + vec4(1, 1, -1, -1) * (leeway * perPixel + rounding).xyxy;
	vec4 inner = texels + vec4(1, 1, -1, -1) * (inset * perPixel + rounding).xyxy;
	vec4 du = inner.xzxz - u.x, dv = inner.yyww - v.x;
	float determinant = u.y * v.z - u.z * v.y;
	sure = sure && determinant != 0.0 && all(lessThan(inner.xy, inner.zw)) && all(lessThan(part.xy, part.zw));
	vec4 x = (du * v.z - dv * u.z) / determinant, y = (dv * u.y - du * v.y) / determinant;

	// An upright core is cut to its part. A turned one may leave that only where it leaves the framebuffer.
	vec2 centre = vec2(middle) + 0.5;
	vec4 limits = part - centre.xyxy;
	if (u.z == 0.0 && v.y == 0.0) {
		x = clamp(x, limits.x, limits.z);
		y = clamp(y, limits.y, limits.w);
	}
	limits = mix(limits, vec4(-1, -1, 1, 1) * farthest, equal(part, vec4(0, 0, view.zw)));
	sure = sure && allWithin(x, limits.x, limits.z) && allWithin(y, limits.y, limits.w);
	sure = sure && allWithin(u.x + u.y * x + u.z * y, outer.x, outer.z) && allWithin(v.x + v.y * x + v.z * y, outer.y, outer.w);
	sure = sure && insideEdge(0, x, y) && insideEdge(1, x, y) && insideEdge(2, x, y) && insideEdge(3, x, y);

	int corner = gl_VertexID & 3;
	// It lies just behind its own quad.
	placeVertex(sure ? centre + vec2(x[corner], y[corner]) : vec2(0), depthOf(boxIndex() - 1));
}
