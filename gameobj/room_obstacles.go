package gameobj

import (
	"image"
	"slices"
)

// bandRows is the height, in cells, of the bands by which obstacles are listed. Most obstacles are
// a few rows high, so each band has only a few. See BenchmarkWalkTo and BenchmarkUpdate.
const bandRows = 8

// obstacles is the solid things of a room, as they block one character.
type obstacles struct {
	// bands lists the things whose ground reaches into each, or did before they moved.
	bands [][]*node
	// current is whether the lists can be used again, which holds only within one update of the room.
	current bool

	walker *node       // nil while nothing is blocked
	start  image.Point // the cell that it stands on
}

// cover reports whether a cell of the walkable mask is closed to the walker. An obstacle that it
// stands in already is left open, to let it out.
func (o *obstacles) cover(cell image.Point) bool {
	// This test stands apart so that it is inlined into the search.
	return o.walker != nil && len(o.bands[cell.Y/bandRows]) > 0 && o.bandCovers(cell)
}

func (o *obstacles) bandCovers(cell image.Point) bool {
	for _, n := range o.bands[cell.Y/bandRows] {
		if cell.In(n.ground) && n != o.walker && !o.start.In(n.ground) {
			return true
		}
	}
	return false
}

// raiseObstacles closes the ground under the solid things to a solid character, until lowerObstacles.
func (r *Room) raiseObstacles(c *Character) {
	if !c.Solid {
		return
	}
	o := &r.obstacles
	if o.bands == nil {
		o.bands = make([][]*node, r.size.Y/bandRows+1)
	}
	if !o.current {
		for band := range o.bands {
			o.bands[band] = slices.Delete(o.bands[band], 0, len(o.bands[band]))
		}
		for _, thing := range r.things.members() {
			r.listObstacle(thing.self(), thing.footprint())
		}
		o.current = r.updating
	}
	o.walker, o.start = c.self(), r.walkable.cellOf(c.position().pixel())
}

func (r *Room) lowerObstacles() { r.obstacles.walker = nil }

// listObstacle notes the pixels that a thing now blocks.
func (r *Room) listObstacle(n *node, footprint image.Rectangle) {
	g, o := &r.walkable, &r.obstacles
	n.ground = footprint.Intersect(r.Bounds())
	if n.ground.Empty() {
		return
	}
	if len(g.ids) == 1 && r.size != g.size {
		// A room with no mask has one cell, which no obstacle could close a part of.
		*g = grid{ids: slices.Repeat(g.ids, r.size.X*r.size.Y), size: r.size, cell: 1}
	}
	one := image.Pt(1, 1)
	first, last := g.cellOf(n.ground.Min), g.cellOf(n.ground.Max.Sub(one))
	n.ground = image.Rectangle{Min: first, Max: last.Add(one)}
	for band := first.Y / bandRows; band <= last.Y/bandRows; band++ {
		o.bands[band] = append(o.bands[band], n)
	}
}
