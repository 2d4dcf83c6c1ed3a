package damage

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// changes turns the boxes that changed in a pass into a short list of rectangles that do not overlap.
type changes struct {
	bounds image.Rectangle
	boxes  []render.Box
	around render.Box // holds all the boxes
	// solid is a box that will be repainted whole, since it is so dense with changes.
	solid render.Box
	// weight is the boxes' area as the grid would round it, overlaps and all.
	weight, fullWeight int64
	grid               grid
}

func (c *changes) reset(bounds image.Rectangle) {
	c.bounds = bounds
	c.boxes = c.boxes[:0]
	c.around = render.Box{X0: math.MaxUint16, Y0: math.MaxUint16}
	c.solid = render.Box{}
	c.weight = 0
	c.fullWeight = denseWeight(bounds.Dx(), bounds.Dy())
}

// denseWeight is the weight from which boxes scattered over a rectangle leave so little
// of it, in such small pieces, that it is cheaper to repaint whole.
func denseWeight(width, height int) int64 { return int64(width+cellSize) * int64(height+cellSize) }

// Among fewer boxes than this, looking for a dense part saves no time.
const manyBoxes = 64

func (c *changes) mark(b render.Box) {
	if b.X0 != b.X1 {
		c.markAll([]render.Box{b})
	}
}

// markAll takes boxes that are not empty.
func (c *changes) markAll(boxes []render.Box) {
	x0, y0, x1, y1 := int(c.around.X0), int(c.around.Y0), int(c.around.X1), int(c.around.Y1)
	weight := c.weight
	for i := range boxes {
		b := &boxes[i]
		x0, y0 = min(x0, int(b.X0)), min(y0, int(b.Y0))
		x1, y1 = max(x1, int(b.X1)), max(y1, int(b.Y1))
		weight += denseWeight(b.Dx(), b.Dy())
	}
	c.around = render.Box{X0: uint16(x0), Y0: uint16(y0), X1: uint16(x1), Y1: uint16(y1)}
	c.weight = weight
	c.boxes = append(c.boxes, boxes...)
	if len(c.boxes) >= manyBoxes && c.dense() {
		// In a list that is sorted by y, the next boxes lie just outside those so far.
		c.solid = render.BoxOf(c.around.Rect().Inset(-cellSize).Intersect(c.bounds))
	}
}

// markMoved marks what lands inside kept of boxes that are moved.
func (c *changes) markMoved(boxes []render.Box, by image.Point, kept *image.Rectangle) {
	if by == (image.Point{}) {
		c.markAll(boxes)
		return
	}
	for _, b := range boxes {
		c.mark(movedWithin(b, by, kept))
	}
}

func (c *changes) markRect(r image.Rectangle) {
	if !r.Empty() {
		c.mark(render.BoxOf(r))
	}
}

func (c *changes) dense() bool { return c.weight >= denseWeight(c.around.Dx(), c.around.Dy()) }

// everywhere reports whether the boxes are dense, and reach nearly all the bounds.
func (c *changes) everywhere() bool {
	return c.weight >= c.fullWeight && 16*denseWeight(c.around.Dx(), c.around.Dy()) >= 15*c.fullWeight
}

func (c *changes) appendRects(rects []image.Rectangle) []image.Rectangle {
	if len(c.boxes) == 0 {
		return rects
	}
	if c.dense() {
		return append(rects, c.around.Rect().Union(c.solid.Rect()))
	}
	c.grid.reset(c.bounds)
	if c.solid != (render.Box{}) {
		c.grid.mark(c.solid.Rect())
	}
	for _, b := range c.boxes {
		c.grid.mark(b.Rect())
	}
	return c.grid.appendRects(rects)
}
