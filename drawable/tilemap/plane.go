package tilemap

import (
	"image"
	"iter"
)

// chunkSide is the columns and the rows of the chunks in which a [Plane] keeps scattered cells.
const chunkSide = 16

// Plane is a tile for each cell of a grid with no edges. The zero Plane is empty.
// To change a map that is shown, use [Layer.Set].
type Plane struct {
	dense     chunk
	scattered []chunk
	index     map[image.Point]int // into scattered, by top left cell
}

// chunk is a rectangle of cells, row by row.
type chunk struct {
	area  image.Rectangle
	cells []Cell
}

func (c *chunk) cell(at image.Point) *Cell {
	at = at.Sub(c.area.Min)
	return &c.cells[at.Y*c.area.Dx()+at.X]
}

// NewPlane returns a plane that starts at cell (0, 0) with the given rows, which it keeps.
func NewPlane(columns int, cells []Cell) *Plane {
	rows := len(cells) / max(columns, 1)
	return &Plane{dense: chunk{image.Rect(0, 0, columns, rows), cells[:rows*columns]}}
}

// chunkOf returns the cells of the chunk that a cell is in.
func chunkOf(column, row int) image.Rectangle {
	cell := image.Pt(column, row)
	side := image.Rect(0, 0, chunkSide, chunkSide)
	return side.Add(cell.Sub(cell.Mod(side)))
}

// find returns nil if the plane has no memory for the cell.
func (p *Plane) find(at image.Point) *Cell {
	if at.In(p.dense.area) {
		return p.dense.cell(at)
	}
	// Cells tend to be set in order, so the newest chunk is tried before the index.
	if last := len(p.scattered) - 1; last >= 0 && at.In(p.scattered[last].area) {
		return p.scattered[last].cell(at)
	}
	if i, ok := p.index[chunkOf(at.X, at.Y).Min]; ok {
		return p.scattered[i].cell(at)
	}
	return nil
}

// At returns what a cell holds.
func (p *Plane) At(column, row int) Cell {
	if c := p.find(image.Pt(column, row)); c != nil {
		return *c
	}
	return 0
}

// Set changes a cell.
func (p *Plane) Set(column, row int, c Cell) {
	at := image.Pt(column, row)
	if known := p.find(at); known != nil {
		*known = c
		return
	}
	if c == 0 {
		return
	}
	if p.index == nil {
		p.index = map[image.Point]int{}
	}
	fresh := chunk{chunkOf(column, row), make([]Cell, chunkSide*chunkSide)}
	*fresh.cell(at) = c
	p.index[fresh.area.Min] = len(p.scattered)
	p.scattered = append(p.scattered, fresh)
}

// Bounds returns a rectangle of cells outside which the plane is empty.
func (p *Plane) Bounds() image.Rectangle {
	bounds := p.dense.area
	for _, c := range p.scattered {
		bounds = bounds.Union(c.area)
	}
	return bounds
}

// Size returns the number of cells that the plane has memory for.
func (p *Plane) Size() int { return len(p.dense.cells) + len(p.scattered)*chunkSide*chunkSide }

// All yields the column and the row of each cell that is not empty, and what it holds.
func (p *Plane) All() iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) {
		for _, c := range p.chunks() {
			for i, cell := range c.cells {
				if cell != 0 && !yield(c.area.Min.Add(image.Pt(i%c.area.Dx(), i/c.area.Dx())), cell) {
					return
				}
			}
		}
	}
}

func (p *Plane) chunks() []chunk { return append([]chunk{p.dense}, p.scattered...) }
