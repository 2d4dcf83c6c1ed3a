package drawable

import (
	"fmt"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

var errTooManyParts = fmt.Errorf("its visible parts are %w of %d", render.ErrLimit, MaxParts)

// cells calls visit for each cell of a grid that reaches into whole. Cell (0, 0)
// starts at -offset.
func (r *resolver) cells(whole area, cell, offset vec, visit func(part int, column, row float64, cell area)) {
	a := whole.intersect(r.reach(r.wanted))
	if a.empty() {
		return
	}
	left, top := math.Floor((a.x0+offset.x)/cell.x), math.Floor((a.y0+offset.y)/cell.y)
	across, down := math.Ceil((a.x1+offset.x)/cell.x)-left, math.Ceil((a.y1+offset.y)/cell.y)-top
	if !(across*down <= MaxParts && across > 0 && down > 0) {
		if across != 0 && down != 0 {
			r.fail(errTooManyParts)
		}
		return
	}
	ringX, ringY := r.ring(whole, cell, vec{across, down})
	firstX, firstY := int(math.Mod(left, float64(ringX))), int(math.Mod(top, float64(ringY)))
	for y := range int(down) {
		row := top + float64(y)
		y0, y1 := float64(row*cell.y)-offset.y, float64((row+1)*cell.y)-offset.y
		parts, slot := (firstY+y)%ringY*ringX, firstX
		for x := range int(across) {
			column := left + float64(x)
			visit(parts+slot, column, row, area{float64(column*cell.x) - offset.x, y0, float64((column+1)*cell.x) - offset.x, y1})
			if slot++; slot == ringX {
				slot = 0
			}
		}
	}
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

// Repeat fills a rectangle with copies of the drawable's Image. Its cost follows
// the part that is visible.
type Repeat struct {
	Width, Height float64
	// OffsetX and OffsetY are the point of the image at the top left corner.
	OffsetX, OffsetY float64
}

func (Repeat) isShape()                       {}
func (s *Repeat) assign(from Repeat) bool     { return assignValue(s, from) }
func (s *Repeat) shape() Shape                { return *s }
func (s *Repeat) size() vec                   { return vec{s.Width, s.Height} }
func (s *Repeat) bounds(*System, *Props) area { return sized(s.size()) }

func (s Repeat) problem() string {
	if !allFinite(s.OffsetX, s.OffsetY) {
		return "the offset of its repeat is not finite"
	}
	return sizeProblem(s.Width, s.Height)
}

func (s *Repeat) resolve(r *resolver, p *Props) {
	e := r.image(p.Image)
	if e == nil {
		return
	}
	wrap := func(x, period float64) float64 { return math.Mod(math.Mod(x, period)+period, period) }
	offset := vec{wrap(s.OffsetX, e.extent().x), wrap(s.OffsetY, e.extent().y)}
	if p.Filter == Nearest { // linear sampling would show which seams are inside the copy
		tiled := r.s.images.tiledCopy(p.Image.slot)
		e = &r.s.images.entries[tiled]
	}
	whole, t := sized(s.size()), e.texture()
	all, copying := t.uv, r.copying()
	base := r.pose.base(&r.parent)
	r.cells(whole, e.extent(), offset, func(part int, _, _ float64, cell area) {
		if copying && cell.x0 >= 0 && cell.y0 >= 0 && cell.x1 <= whole.x1 && cell.y1 <= whole.y1 {
			r.copy(part, vec{cell.x0, cell.y0}.plus(base), e)
			return
		}
		a := cell.intersect(whole)
		t.uv = area{a.x0 - cell.x0, a.y0 - cell.y0, all.x1 - (cell.x1 - a.x1), all.y1 - (cell.y1 - a.y1)}
		if t.uv = t.uv.intersect(all); !t.uv.empty() { // far out, rounding is larger than a cell
			r.rect(part, a, &t)
		}
	})
}

// Tiles is a grid of images. Its cost follows the cells that are visible, and
// neighbours meet with no gap and no overlap at any zoom or angle.
type Tiles struct {
	Columns               int
	CellWidth, CellHeight float64
	// Cells lists the rows from the top, and its length is a multiple of Columns.
	Cells []Tile
}

// Tile is one cell of [Tiles]. Its image is stretched to the cell; with the zero
// Image the cell is empty. Transpose and Flip give the eight orientations, and
// mean what the diagonal, horizontal and vertical flags mean in Tiled.
type Tile struct {
	Image     Image
	Transpose bool // swaps x and y, before Flip
	Flip      Flip
}

func (Tiles) isShape()                       {}
func (s *Tiles) bounds(*System, *Props) area { return sized(s.size()) }
func (s *Tiles) rows() int                   { return len(s.Cells) / max(s.Columns, 1) }

func (s *Tiles) size() vec {
	return vec{float64(float64(s.Columns) * s.CellWidth), float64(float64(s.rows()) * s.CellHeight)}
}

func (s Tiles) problem() string {
	if s.Columns < 0 || s.rows()*s.Columns != len(s.Cells) {
		return "its cells do not make whole rows"
	}
	return sizeProblem(s.CellWidth, s.CellHeight)
}

func (s *Tiles) assign(from Tiles) bool {
	changed := s.Columns != from.Columns || s.CellWidth != from.CellWidth || s.CellHeight != from.CellHeight
	s.Columns, s.CellWidth, s.CellHeight = from.Columns, from.CellWidth, from.CellHeight
	return assignSlice(&s.Cells, from.Cells) || changed
}

func (s *Tiles) shape() Shape {
	return Tiles{s.Columns, s.CellWidth, s.CellHeight, slices.Clone(s.Cells)}
}

func (s *Tiles) resolve(r *resolver, _ *Props) {
	rows, copying := s.rows(), r.copying()
	base := r.pose.base(&r.parent)
	r.cells(sized(s.size()), vec{s.CellWidth, s.CellHeight}, vec{}, func(part int, column, row float64, cell area) {
		if int(column) >= s.Columns || int(row) >= rows { // rounding can reach one cell too far
			return
		}
		tile := &s.Cells[int(row)*s.Columns+int(column)]
		if tile.Image == (Image{}) {
			return
		}
		switch e := r.image(tile.Image); {
		case e == nil:
		case copying && tile.Flip == 0 && !tile.Transpose && e.extent() == vec{s.CellWidth, s.CellHeight}:
			r.copy(part, vec{cell.x0, cell.y0}.plus(base), e)
		default:
			t := e.texture()
			t.flip, t.transpose = tile.Flip&FlipXY, tile.Transpose
			r.rect(part, cell, &t)
		}
	})
}

// SetTile changes one cell of a drawable whose shape is [Tiles].
func (s *System) SetTile(id ID, column, row int, tile Tile) error {
	if !s.Alive(id) {
		return stale(id)
	}
	tiles, ok := s.formOf(id).(*Tiles)
	if !ok || column < 0 || column >= tiles.Columns || row < 0 || row >= tiles.rows() {
		return fmt.Errorf("%w use of %v: it has no tile at column %d, row %d", ErrInvalid, id, column, row)
	}
	if assignValue(&tiles.Cells[row*tiles.Columns+column], tile) {
		s.formEdited(id.slot)
	}
	return nil
}
