// Opens every shader, after the constants that source.go defines.

// The framebuffer: where its first pixel lies among the boxes that are drawn, and its size.
uniform ivec4 view;

// The number of the draw call's first box; 1 if the blender is set to draw normal and add together;
// the number of the first box whose core was drawn; and that of the call's last box.
uniform ivec4 run;

// See Slot in program.go.
uniform sampler2D picture;
uniform sampler2DArray atlas;
uniform isampler2DArray order, scopes, rects, images, quads, details, materials, geometry, cores;

// The place of a texel in a texture whose rows run on from layer to layer.
ivec3 layered(int x, int row) { return ivec3(x & ((1 << WIDTH_BITS) - 1), row & ((1 << HEIGHT_BITS) - 1), row >> HEIGHT_BITS); }

ivec4 lookUp(isampler2DArray table, int i) { return texelFetch(table, layered(i, i >> WIDTH_BITS), 0); }

int word(int i) { return lookUp(geometry, i).x; }

ivec2 halves(int x) { return ivec2(x, x >> 16) & 0xffff; }

// Where the texel at origin of image i lies in the atlas: how far along the rows of blocks
// its column starts, the length of one of the image's own rows of blocks, and its row in
// the image. Image 0 is one white texel.
ivec3 placeOf(int i, ivec2 origin) { return ivec3((lookUp(images, i).xy << BLOCK_BITS) + ivec2(origin.x, 0), origin.y); }

vec4 channels(int x) { return vec4(ivec4(x, x >> 8, x >> 16, x >> 24) & 255); }

vec4 whole(vec4 fractions) { return floor(fractions * 255.0 + 0.5); }

// A product over 255 is never within 1/510 of a tie, so no GPU rounds it otherwise.
vec4 times(vec4 x, vec4 y) { return roundEven(x * y * (1.0 / 255.0)); }

// Evaluates planes at d. It is unsigned, because only that is sure to wrap.
ivec4 planesAt(ivec4 origin, ivec4 stepX, ivec4 stepY, ivec2 d) {
	return ivec4(uvec4(origin) + uvec4(stepX) * uint(d.x) + uvec4(stepY) * uint(d.y));
}

#if DESKTOP
#define SMOOTH noperspective // Nothing has any, and saying so spares llvmpipe a division.
#else
#define SMOOTH smooth
#endif

// The place in the framebuffer, unless a shader moves its origin. Pixel centres are half a
// pixel from any whole number, far more than interpolation across a box can be off by. That
// does not hold across an outline, which may be very thin, so there gl_FragCoord is used.
#if !OUTLINED
#if CUSTOM && MESH
SMOOTH VARYING vec4 position; // and the weights of a triangle's second and last corner
#else
SMOOTH VARYING vec2 position;
#endif
#endif

#if VERTEX
// A box is four vertices. The last instance may have more boxes than are left, and those are empty.
int boxNumber() { return run.x + gl_InstanceID * INSTANCE_BOXES + (gl_VertexID >> 2); }

int boxIndex() { return min(boxNumber(), run.w); }

// No depth is below 0, where a caller's glClipControl could cut it off.
const float fillDepth = 0.95, quadDepth = 0.9;

// Each box with a core lies nearer than the one before, by over three steps of a 16-bit depth.
float depthOf(int box) { return quadDepth * (1.0 - float(max(box + 1 - run.z, 0)) / float(MOST_CORES + 1)); }

bvec2 isFarCorner() { return bvec2(gl_VertexID & 1, gl_VertexID & 2); }

// The part of a box that is in the framebuffer, in the framebuffer's pixels.
vec4 visiblePart(ivec2 from, ivec2 to) {
	if (boxNumber() > run.w) return vec4(0);
	return vec4(clamp(ivec4(from, max(from, to)) - view.xyxy, ivec4(0), view.zwzw));
}

vec2 cornerOf(vec4 part) { return mix(part.xy, part.zw, isFarCorner()); }

void placeVertex(vec2 at, float depth) {
#if !OUTLINED
	position.xy = at;
#endif
	gl_Position = vec4(at * 2.0 / vec2(view.zw) - 1.0, depth, 1);
}
#endif
