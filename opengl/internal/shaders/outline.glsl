#if OUTLINED
// Returns this vertex's corner of a quadrilateral a little larger than the edges, so that a
// turned sprite or a thin line does not shade its whole box. The fragment shader still
// decides each pixel. Where the edges make no good quadrilateral, the box is used.
vec2 outlineCorner(vec4 part) {
	vec2 centre = (part.xy + part.zw) * 0.5, reach = (part.zw - part.xy) * 0.5;
	float size = reach.x + reach.y;
	// The margin covers the rounding of vertices, and of the floats below.
	float margin = 0.125 + size / 8192.0;

	// Each edge becomes a distance in pixels, at a point that counts from the centre. One that
	// misses the box is pulled in to touch it.
	vec4 a = vec4(edgeA), b = vec4(edgeB);
	vec4 c = edgeRoughC + a * (centre.x - 0.5) + b * (centre.y - 0.5);
	vec4 unit = inversesqrt(max(a * a + b * b, 1.0));
	a *= unit;
	b *= unit;
	c = min(c * unit + margin, abs(a) * reach.x + abs(b) * reach.y);

	// Corner i is where edge i meets the next. A triangle has its last corner twice.
	bool triangle = edgeA.w == 0 && edgeB.w == 0;
	vec4 nextA = triangle ? a.yzxx : a.yzwx, nextB = triangle ? b.yzxx : b.yzwx, nextC = triangle ? c.yzxx : c.yzwx;
	if (triangle) {
		a.w = a.z, b.w = b.z, c.w = c.z;
	}
	vec4 turn = a * nextB - nextA * b;
	const float leastTurn = 0.02; // the sine of about one degree
	if (any(lessThan(turn * sign(turn.x), vec4(leastTurn)))) return cornerOf(part);
	vec4 x = (b * nextC - nextB * c) / turn, y = (nextA * c - a * nextC) / turn;

	// If a corner were outside another edge, the two triangles could overlap.
	vec4 clearance = min(a.zwxy * x + b.zwxy * y + c.zwxy, a.wxyz * x + b.wxyz * y + c.wxyz);
	bool convex = triangle || all(greaterThan(clearance, vec4(0)));
	bool near = all(lessThan(abs(x) + abs(y), vec4(4.0 * size)));
	float area = 0.5 * abs((x.x - x.z) * (y.y - y.w) - (x.y - x.w) * (y.x - y.z));
	if (!convex || !near || area >= 4.0 * reach.x * reach.y) return cornerOf(part);

	bvec2 far = isFarCorner();
	vec4 upper = vec4(x.x, y.x, x.y, y.y), lower = vec4(x.w, y.w, x.z, y.z);
	vec4 side = far.y ? lower : upper;
	return centre + (far.x ? side.zw : side.xy);
}
#endif
