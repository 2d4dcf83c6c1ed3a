// Covers the viewport, which view places in the output. The picture's rows run
// downward and the framebuffer's upward.
void main() {
	placeVertex(cornerOf(vec4(0, 0, view.zw)), 0.0);
	gl_Position.y = -gl_Position.y;
}
