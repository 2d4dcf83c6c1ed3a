// Each box is one damage rectangle. It lies deeper than quads do, so that
// the depth test can keep them inside the damage.

flat out vec4 color;

void main() {
	ivec2 box = lookUp(scopes, run.x + boxIndex());
	placeCorner(halves(box.x), halves(box.y), 0.5);
	color = channels(run.y) / 255.0;
}
