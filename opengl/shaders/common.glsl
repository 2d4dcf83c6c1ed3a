// Opens every shader, after the constants that programs.go defines.

// The framebuffer: where its first pixel lies in the pass's plane, and its size.
uniform ivec4 view;

// Batches, the spans of turned clips and damage rectangles. See queue.go.
uniform isampler2DArray scopes;

// Where each image lies in the atlas, each material's parameters, and the arrays of meshes.
uniform isampler2DArray images, materials, geometry;

// For quads: the first of the page; then 0 if the destination is known to be opaque, else 1.
// For damage: the first rectangle in scopes, and the background.
// For presenting: the size of the output.
uniform ivec2 run;

// A copy of the destination, or the picture being presented.
uniform sampler2D picture;

ivec2 lookUp(isampler2DArray table, int i) {
	return texelFetch(table, ivec3(i & (SIDE - 1), i >> SIDE_BITS & (SIDE - 1), i >> 2 * SIDE_BITS), 0).xy;
}

int word(int i) { return lookUp(geometry, i).x; }

// Where an image starts along the atlas's rows of blocks, and the length of one of its own.
ivec2 placeOf(int i) { return lookUp(images, i) << BLOCK_BITS; }

ivec2 halves(int x) { return ivec2(x, x >> 16) & 0xffff; }

vec4 channels(int x) { return vec4(ivec4(x, x >> 8, x >> 16, x >> 24) & 255); }

vec4 whole(vec4 fractions) { return floor(fractions * 255.0 + 0.5); }

// A product over 255 is never within 1/510 of a tie, so no GPU rounds it otherwise.
vec4 times(vec4 x, vec4 y) { return floor(x * y * (1.0 / 255.0) + 0.5); }

// How much of the source a mode adds; then how much of the destination it takes
// away: times the source's alpha, times the source, and outright.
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

// The place in the framebuffer, unless a shader moves its origin. It stands in for
// gl_FragCoord, which Mesa's softpipe gets wrong after clearing a framebuffer of
// another height. Pixel centres are half a pixel from any whole number, far more
// than interpolation can be off by.
noperspective VARYING vec2 position;

#if VERTEX
// A box is four vertices.
int boxIndex() { return gl_VertexID >> 2; }

// Makes this vertex a corner of a box in the pass's plane.
void placeCorner(ivec2 from, ivec2 to, float depth) {
	ivec2 corner = ivec2(gl_VertexID, gl_VertexID >> 1) & 1;
	ivec2 at = from + max(to - from, 0) * corner;
	position = vec2(clamp(at - view.xy, ivec2(0), view.zw));
	gl_Position = vec4(position * 2.0 / vec2(view.zw) - 1.0, depth, 1);
}
#endif
