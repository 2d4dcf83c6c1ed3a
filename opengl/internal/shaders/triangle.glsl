#if MESH
// Follows render.Triangle, bit for bit.

// Four 64-bit whole numbers.
struct Wide {
	uvec4 low, high;
};

Wide sum(Wide a, Wide b) {
	uvec4 low = a.low + b.low;
	return Wide(low, a.high + b.high + uvec4(lessThan(low, a.low)));
}

Wide unsignedProduct(uvec4 a, uvec4 b) {
	uvec4 a0 = a & 0xffffu, a1 = a >> 16, b0 = b & 0xffffu, b1 = b >> 16;
	uvec4 inner = a1 * b0 + (a0 * b0 >> 16), outer = a0 * b1 + (inner & 0xffffu);
	return Wide(a * b, a1 * b1 + (inner >> 16) + (outer >> 16));
}

// The low 64 bits.
Wide product(Wide a, ivec4 b) {
	Wide p = unsignedProduct(a.low, uvec4(b));
	return Wide(p.low, p.high + a.high * uvec4(b) + a.low * uvec4(b >> 31));
}

Wide product(ivec4 a, ivec4 b) { return product(Wide(uvec4(a), uvec4(a >> 31)), b); }

Wide dot2(ivec4 a, ivec4 b, ivec4 c, ivec4 d) { return sum(product(a, b), product(c, d)); }

// All ones where a is negative.
uvec4 signs(Wide a) { return uvec4(ivec4(a.high) >> 31); }

Wide negatedWhere(Wide a, uvec4 mask) { return sum(Wide(a.low ^ mask, a.high ^ mask), Wide(mask & 1u, uvec4(0))); }

// The 32 bits from bit n on, which is 0 to 31.
uvec4 bitsFrom(uvec4 low, uvec4 high, int n) { return low >> n | high << 1 << (31 - n); }

ivec3 vertices = ivec3(0);
ivec2 firstCorner = ivec2(0), toSecond = ivec2(0), toLast = ivec2(0);
uint areaSign = 0u, reciprocal = 0u;
int areaBits = 0;

void setReciprocal(uint low, uint high) {
	uint top = high != 0u ? high : low;
	areaBits = high != 0u ? 33 : 1;
	for (int n = 16; n > 0; n >>= 1) {
		int further = top >> n != 0u ? n : 0;
		top >>= further;
		areaBits += further;
	}
	uint divisor = areaBits <= 31 ? low << (31 - areaBits) : bitsFrom(uvec4(low), uvec4(high), areaBits - 31).x;
	uint rest = 1u << 30;
	reciprocal = 0u;
	for (int n = 0; n < 32; n++) {
		uint fits = uint(rest >= divisor);
		reciprocal += reciprocal + fits;
		rest = (rest - fits * divisor) << 1;
	}
}

Wide perPixel(Wide n) {
	Wide size = negatedWhere(n, signs(n)), low = unsignedProduct(size.low, uvec4(reciprocal));
	Wide high = sum(unsignedProduct(size.high, uvec4(reciprocal)), Wide(low.high, uvec4(0)));
	uvec4 a = low.low, b = high.low, c = high.high;
	int shift = 6 + areaBits;
	if (shift >= 32) a = b, b = c, c = uvec4(0);
	if (shift >= 64) a = b, b = uvec4(0);
	return negatedWhere(Wide(bitsFrom(a, b, shift & 31), bitsFrom(b, c, shift & 31)), signs(n) ^ areaSign);
}

// Fits two planes. steps has both along x, and then both along y.
void fitPlanes(ivec2 first, ivec2 second, ivec2 last, out ivec2 origins, out ivec4 steps) {
	Wide fine = perPixel(dot2((second - first).xyxy, ivec4(toLast.yy, -toLast.xx), (last - first).xyxy, ivec4(-toSecond.yy, toSecond.xx)));
	Wide away = product(fine, firstCorner.xxyy);
	away = sum(away, Wide(away.low.zwxy, away.high.zwxy));
	origins = ivec2(uvec2(first) - bitsFrom(away.low, away.high, 24).xy + 2u);
	fine = sum(fine, Wide(uvec4(0xffff), uvec4(0)));
	steps = ivec4(bitsFrom(fine.low, fine.high, 16));
}

ivec2 wordPair(int array, int vertex) { return ivec2(word(array + 2 * vertex), word(array + 2 * vertex + 1)); }

void setTriangleEdges(ivec4 x, ivec4 y) {
	int turn = int(areaSign) | 1;
	edgeA = ivec4(y.zxy - y.xyz, 0) * turn;
	edgeB = ivec4(x.xyz - x.zxy, 0) * turn;
	Wide c = dot2(-edgeA, x, -edgeB, y);
	uvec4 leftOrTop = uvec4(greaterThan(edgeA, ivec4(0))) | uvec4(equal(edgeA, ivec4(0))) & uvec4(greaterThanEqual(edgeB, ivec4(0)));
	c = sum(c, Wide(leftOrTop - 1u, leftOrTop - 1u));
	edgeLowC = ivec4(bitsFrom(c.low, c.high, 8));
	edgeRoughC = vec4((ivec4(c.high) >> 8) - (edgeLowC >> 31)) * 4294967296.0 + vec4(edgeLowC);
}

// Narrows a mesh's quad, at the given anchor and size, to one of its triangles, and sets the
// edges and the mapping. The mesh's entries in scopes begin at the given one: see scopes.go in package batch.
void setTriangle(int number, int entries, inout ivec2 at, inout ivec2 size) {
	ivec2 lists = lookUp(scopes, entries + 1).xy;
	vertices = 3 * number + ivec3(0, 1, 2);
	if (lists.x >= 0) vertices = ivec3(word(lists.x + vertices.x), word(lists.x + vertices.y), word(lists.x + vertices.z));
	ivec2 a = wordPair(lists.y, vertices.x), b = wordPair(lists.y, vertices.y), c = wordPair(lists.y, vertices.z);
	ivec4 ownX = ivec4(a.x, b.x, c.x, a.x), ownY = ivec4(a.y, b.y, c.y, a.y), u = detail(4), v = detail(5);
	ivec4 x = (ivec4(dot2(u.yyyy, ownX, u.zzzz, ownY).high) + u.x) >> v.z;
	ivec4 y = (ivec4(dot2(v.xxxx, ownX, v.yyyy, ownY).high) + u.w) >> v.z;

	ivec2 from = max((ivec2(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) + 127) >> 8, 0);
	size = min((ivec2(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + 127) >> 8, size) - from;
	at += from;
	x -= from.x * 256 + 128;
	y -= from.y * 256 + 128;
	firstCorner = ivec2(x.x, y.x);
	toSecond = ivec2(x.y, y.y) - firstCorner;
	toLast = ivec2(x.z, y.z) - firstCorner;

	Wide area = dot2(toSecond.xxxx, toLast.yyyy, -toSecond.yyyy, toLast.xxxx);
	areaSign = signs(area).x;
	area = negatedWhere(area, uvec4(areaSign));
	if ((area.low.x | area.high.x) == 0u) size = ivec2(0);
	setReciprocal(area.low.x, area.high.x);
	setTriangleEdges(x, y);

	int uvs = lookUp(scopes, entries + 2).x;
	ivec2 origins;
	ivec4 steps;
	fitPlanes(wordPair(uvs, vertices.x), wordPair(uvs, vertices.y), wordPair(uvs, vertices.z), origins, steps);
	setPlanes(ivec3(origins.x, steps.xz), ivec3(origins.y, steps.yw), lookUp(scopes, entries).y);
}

void setTriangleShade(int entries, int factor) {
	int colors = lookUp(scopes, entries + 2).y;
	if (colors < 0) return;
	vec4 tint = channels(factor);
	ivec4 a = ivec4(times(channels(word(colors + vertices.x)), tint)) << 16 | 1 << 15;
	ivec4 b = ivec4(times(channels(word(colors + vertices.y)), tint)) << 16 | 1 << 15;
	ivec4 c = ivec4(times(channels(word(colors + vertices.z)), tint)) << 16 | 1 << 15;
	ivec2 lowOrigins, highOrigins;
	ivec4 low, high;
	fitPlanes(a.xy, b.xy, c.xy, lowOrigins, low);
	fitPlanes(a.zw, b.zw, c.zw, highOrigins, high);
	shadeOrigin = ivec4(lowOrigins, highOrigins);
	shadeStepX = ivec4(low.xy, high.xy);
	shadeStepY = ivec4(low.zw, high.zw);
}

// The weights of the second and the last corner, at a point that counts from the anchor's top left.
vec2 cornerWeights(vec2 point) {
	vec2 p = (point - 0.5) * 256.0 - vec2(firstCorner), e = vec2(toSecond), f = vec2(toLast);
	float overArea = float(reciprocal) * exp2(float(-30 - areaBits)) * float(int(areaSign) | 1);
	return vec2(p.x * f.y - p.y * f.x, e.x * p.y - e.y * p.x) * overArea;
}
#endif
