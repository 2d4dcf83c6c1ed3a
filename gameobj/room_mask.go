package gameobj

import (
	"fmt"
	"image"
	"slices"
)

// A Mask divides a room into numbered areas. In the zero Mask all is area 0.
type Mask struct {
	// IDs holds the number of the area in each cell. Its top left corner is the
	// room's, whatever its bounds.
	IDs *image.Gray
	// Resolution is how many pixels of the room go to the side of a cell. The
	// default is one.
	Resolution int
}

// NewMask returns a mask for a room of the given size, all of it area 0. A size
// that no room can have gives a mask that [NewRoom] refuses.
func NewMask(width, height int) Mask {
	if checkRoomSize(image.Pt(width, height)) != nil {
		width, height = 0, 0
	}
	return Mask{IDs: image.NewGray(image.Rect(0, 0, width, height))}
}

// Paint gives an id to the cells where shape is at least half opaque. The shape
// is in cells, and can be a picture, an [image.Rectangle] or a [Polygon].
func (m Mask) Paint(id uint8, shape image.Image) {
	if m.IDs == nil {
		return
	}
	r := shape.Bounds().Intersect(image.Rectangle{Max: m.IDs.Rect.Size()})
	fill := func(left, right, y int) {
		for x := max(left, r.Min.X); x < min(right, r.Max.X); x++ {
			m.IDs.Pix[y*m.IDs.Stride+x] = id
		}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		switch shape := shape.(type) {
		case image.Rectangle:
			fill(r.Min.X, r.Max.X, y)
		case Polygon:
			for pair := range slices.Chunk(slices.Sorted(shape.crossings(y)), 2) {
				fill(pair[0], pair[1], y)
			}
		default:
			for x := r.Min.X; x < r.Max.X; x++ {
				const halfOpaque = 0x8000
				if _, _, _, alpha := shape.At(x, y).RGBA(); alpha >= halfOpaque {
					fill(x, x+1, y)
				}
			}
		}
	}
}

// grid is a room's own copy of a Mask.
type grid struct {
	ids  []uint8
	size image.Point // in cells
	cell int         // pixels to the side of one
}

func newGrid(m Mask, room image.Point) (grid, error) {
	if m.IDs == nil {
		return grid{ids: []uint8{0}, size: image.Pt(1, 1), cell: 1}, nil
	}
	g := grid{size: m.IDs.Rect.Size(), cell: min(max(m.Resolution, 1), max(room.X, room.Y))}
	fits := func(cells, pixels int) bool { return cells > 0 && abs(cells*g.cell-pixels) < g.cell }
	if !fits(g.size.X, room.X) || !fits(g.size.Y, room.Y) {
		return grid{}, fmt.Errorf("it is %dx%d at resolution %d, but the room is %dx%d", g.size.X, g.size.Y, g.cell, room.X, room.Y)
	}
	g.ids = slices.Grow(g.ids, g.size.X*g.size.Y)
	for y := range g.size.Y {
		g.ids = append(g.ids, m.IDs.Pix[y*m.IDs.Stride:][:g.size.X]...)
	}
	return g, nil
}

// cellOf returns the cell that holds a pixel, or the nearest one.
func (g *grid) cellOf(p image.Point) image.Point {
	return image.Pt(min(max(p.X/g.cell, 0), g.size.X-1), min(max(p.Y/g.cell, 0), g.size.Y-1))
}

// pixelsOf returns what some cells cover of a room. The last ones take up the
// slack where the resolution does not divide its size.
func (g *grid) pixelsOf(cells image.Rectangle, room image.Point) image.Rectangle {
	box := image.Rectangle{Min: cells.Min.Mul(g.cell), Max: cells.Max.Mul(g.cell)}
	if cells.Max.X == g.size.X {
		box.Max.X = room.X
	}
	if cells.Max.Y == g.size.Y {
		box.Max.Y = room.Y
	}
	return box
}

func (g *grid) index(cell image.Point) int { return cell.Y*g.size.X + cell.X }

func (g *grid) at(p image.Point) uint8 { return g.ids[g.index(g.cellOf(p))] }

// near is at, except that on area 0 it tries each probe in turn, so that
// something on the very edge of an area still counts as in it.
func (g *grid) near(p image.Point, probes ...image.Point) uint8 {
	id := g.at(p)
	for i := 0; id == 0 && i < len(probes); i++ {
		id = g.at(p.Add(probes[i]))
	}
	return id
}

// boxes returns the cells that each area spans.
func (g *grid) boxes() (boxes [256]image.Rectangle) {
	for y := range g.size.Y {
		row := g.ids[y*g.size.X:][:g.size.X]
		for start, x := 0, 1; x <= len(row); x++ {
			if id := row[start]; x == len(row) || row[x] != id {
				boxes[id] = boxes[id].Union(image.Rect(start, y, x, y+1))
				start = x
			}
		}
	}
	return boxes
}

func abs(n int) int { return max(n, -n) }
