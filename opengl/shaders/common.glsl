// Opens every shader, after the constants that programs.go defines.

// The framebuffer: where its first pixel lies in the pass's plane, and its size.
uniform ivec4 view;

// Batches, the spans of turned clips and damage rectangles. See queue.go.
uniform isampler2DArray scopes;

// A copy of the destination, or the picture being presented.
uniform sampler2D picture;

ivec2 lookUp(isampler2DArray table, int i) {
	return texelFetch(table, ivec3(i & (SIDE - 1), i >> SIDE_BITS & (SIDE - 1), i >> 2 * SIDE_BITS), 0).xy;
}

ivec2 halves(int x) { return ivec2(x, x >> 16) & 0xffff; }

vec4 channels(int x) { return vec4(ivec4(x, x >> 8, x >> 16, x >> 24) & 255); }

vec4 whole(vec4 fractions) { return floor(fractions * 255.0 + 0.5); }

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
