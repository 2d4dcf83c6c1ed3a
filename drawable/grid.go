package drawable

import (
	"fmt"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

var errTooManyParts = fmt.Errorf("its visible parts are %w of %d", render.ErrLimit, MaxParts)

// cells is the cells of a grid that are worth resolving.
type cells struct {
	size, offset   vec // cell (0, 0) starts at -offset
	left, top      float64
	across, down   int
	ringX, ringY   int
	firstX, firstY int
}

// With so few cells a side, finding out which are in view costs more than trying them all.
const fewCells = 3

// find sets c to the cells that reach into whole, and may be wanted.
func (c *cells) find(r *resolver, whole area, size, offset vec) {
	a := whole
	few := (whole.x1+offset.x)/size.x <= fewCells && (whole.y1+offset.y)/size.y <= fewCells
	if !few {
		a = whole.intersect(r.reach(r.wanted))
	}
	if a.empty() {
		return
	}
	left, top := math.Floor((a.x0+offset.x)/size.x), math.Floor((a.y0+offset.y)/size.y)
	across, down := math.Ceil((a.x1+offset.x)/size.x)-left, math.Ceil((a.y1+offset.y)/size.y)-top
	if !(across*down <= MaxParts && across > 0 && down > 0) {
		if across != 0 && down != 0 {
			r.fail(errTooManyParts)
		}
		return
	}
	c.size, c.offset, c.left, c.top, c.across, c.down = size, offset, left, top, int(across), int(down)
	c.ringX, c.ringY, c.firstX, c.firstY = c.across, c.down, 0, 0
	if !few {
		c.ringX, c.ringY = r.ring(whole, size, vec{across, down})
		c.firstX, c.firstY = int(math.Mod(left, float64(c.ringX))), int(math.Mod(top, float64(c.ringY)))
	}
}

// row returns the top and bottom of the y-th row, and its share of its cells' part numbers.
func (c *cells) row(y int) (part int, y0, y1 float64) {
	row := c.top + float64(y)
	return (c.firstY + y) % c.ringY * c.ringX, float64(row*c.size.y) - c.offset.y, float64((row+1)*c.size.y) - c.offset.y
}

func (c *cells) column(x int) (part int, x0, x1 float64) {
	if part = c.firstX + x; part >= c.ringX {
		part -= c.ringX
	}
	column := c.left + float64(x)
	return part, float64(column*c.size.x) - c.offset.x, float64((column+1)*c.size.x) - c.offset.x
}

// ring returns the size of the torus on which a grid's parts are numbered. A cell
// keeps its number as long as the size stays, so that follows the most cells that
// could be on screen, and not the number that are, which changes as they scroll.
func (r *resolver) ring(whole area, cell, visible vec) (x, y int) {
	seen := r.reach(r.screen)
	most := vec{min(seen.x1-seen.x0, whole.x1-whole.x0) / cell.x, min(seen.y1-seen.y0, whole.y1-whole.y0) / cell.y}
	if !((most.x+1)*(most.y+1) <= MaxParts) {
		most = visible
	}
	// Rounding up rides out a slow zoom. The odd fraction keeps rounding errors from
	// mattering when the screen is a whole number of cells.
	size := func(most, visible float64) int { return int(max(most+2.137, visible)) | 3 + 1 }
	return size(most.x, visible.x), size(most.y, visible.y)
}
