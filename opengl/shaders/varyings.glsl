// What quad.vert hands to quad.frag. OpenGL 3.3 promises room for 15 vectors.

// The anchor in the framebuffer; then the blend mode; then 0 if the quad is solid, else 1.
flat VARYING ivec4 anchor;
// The first texel of Src, the image's first block, and its width in blocks.
flat VARYING ivec4 source;

#if MAPPED || EFFECTS
// The last texel of Src, counted from its first; then whether the clip has
// spans, and where the one for the framebuffer's row 0 would be.
flat VARYING ivec4 limits;
#endif

#if MAPPED
flat VARYING ivec4 planeU; // and the shift
flat VARYING ivec4 planeV; // and a mask that, for nearest sampling, clears the weights
flat VARYING ivec4 edgeA, edgeB, edgeLowC;
flat VARYING vec4 edgeRoughC;
#endif

#if EFFECTS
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
