// Each box is one of the rects. It lies deeper than quads do, so that the depth test can
// keep them inside the rectangles that were filled.

flat out vec4 color;
flat out ivec3 source; // where the framebuffer's first pixel would be copied from

void main() {
	ivec4 rect = lookUp(rects, boxIndex());
	placeVertex(cornerOf(visiblePart(halves(rect.x), halves(rect.y))), fillDepth);
	// The rest of it is a colour to fill with, or a place and a layer to copy from.
	color = channels(rect.z) / 255.0;
	source = ivec3(halves(rect.z) - halves(rect.x) + view.xy, rect.w);
}
