// Covers the viewport, which view places in the output. The picture's rows run
// downward and the framebuffer's upward.
void main() {
	placeCorner(view.xy, view.xy + view.zw, 0.0);
	gl_Position.y = -gl_Position.y;
}
