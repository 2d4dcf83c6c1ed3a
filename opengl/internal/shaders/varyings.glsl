// What quad.vert hands to quad.frag. OpenGL ES 3.0 promises room for 15 vectors, and the
// fullest program takes them all. If MAPPED, planes and edges count from the framebuffer's
// first pixel. Otherwise position is the texel, in the whole image moved to its first block's column.

#if MAPPED
// See placeOf. The last number is how far the mapping is shifted to leave 8 fraction bits.
flat VARYING ivec4 image;
// An origin, two steps, and the last texel with 8 fraction bits.
flat VARYING ivec4 planeU, planeV;
#define CONSTANT flat
#else
// These programs have nothing flat, and interpolate even what is the same at all corners. Only then
// does llvmpipe draw a box as one rectangle, which takes a fifth less time than two triangles do.
#define CONSTANT SMOOTH
// The atlas's row of blocks where the image starts, and the length of one of the image's own.
// Each has a half added, to allow for rounding.
CONSTANT VARYING vec2 imageRows;
#endif

CONSTANT VARYING float texelHeight; // as a share of the atlas's

#if OUTLINED
flat VARYING vec4 box; // the pixels that may be drawn
#endif

#if EDGED
flat VARYING ivec4 edgeA, edgeB, edgeLowC;
flat VARYING vec4 edgeRoughC;
#endif

#if EFFECTS
flat VARYING ivec4 recolors;
flat VARYING ivec4 shadeOrigin, shadeStepX, shadeStepY;
#elif COLORED
CONSTANT VARYING vec4 color; // 0 to 255
#endif

#if EFFECTS || LINEAR || CUSTOM
// The blend mode and the flags below, and above them where materials has the parameters; where
// scopes would have the span of the framebuffer's first row; and the bits of Fragment.scale.
flat VARYING ivec3 extras;
const int modeMask = 31, filtered = 32, spanned = 64, hidesAlpha = 128, flagBits = 8;
#endif

#if CUSTOM
flat VARYING vec2 firstPosition; // Fragment.position at the framebuffer's first pixel
#endif

#if CUSTOM && MESH
flat VARYING ivec4 corners; // the triangle's vertices, and where scopes has its attributes
#endif
