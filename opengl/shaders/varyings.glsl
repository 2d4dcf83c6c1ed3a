// What quad.vert hands to quad.frag. OpenGL 3.3 promises room for 60 numbers, which the
// fullest variant takes. position counts from the anchor if MAPPED, and otherwise is the texel.

// The image's place in the atlas, and 1 if every texel is white.
#if CUSTOM
flat VARYING ivec4 image; // and where the material's parameters are
#else
flat VARYING ivec3 image;
#endif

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

#if CUSTOM && MESH
flat VARYING ivec4 corners; // the triangle's vertices, and where scopes has its attributes
noperspective VARYING vec2 cornerShares; // of the second and the last
#elif DUAL && !CUSTOM
flat VARYING vec4 weights;
#endif
