// What quad.vert hands to quad.frag. OpenGL 3.3 promises room for 15 vectors, and
// position is one. That counts from the anchor if MAPPED, and otherwise is the texel.

// Where the image starts along the atlas's rows of blocks, and the length of one of its own.
// Then 1 if every texel is white.
flat VARYING ivec3 image;

#if MAPPED
flat VARYING ivec4 source; // the first texel of Src, and the last counted from it
flat VARYING ivec4 planeU; // and the shift
flat VARYING ivec4 planeV; // and a mask that, for nearest sampling, clears the weights
flat VARYING ivec4 edgeA, edgeB, edgeLowC;
flat VARYING vec4 edgeRoughC;
#endif

#if EFFECTS
// The anchor in the framebuffer; then where the span for the anchor's row would
// be; then the blend mode, with bit 8 set if the clip has spans.
flat VARYING ivec4 anchor;
flat VARYING ivec4 recolors;
flat VARYING ivec4 shadeOrigin, shadeStepX, shadeStepY;
#elif COLORED
flat VARYING vec4 color;
#endif

#if DUAL
// How much of the source is added; then how much of the destination is taken
// away: times the source's alpha, times the source, and outright.
flat VARYING vec4 weights;
#endif
