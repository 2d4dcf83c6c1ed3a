package gameobj

import (
	"cmp"
	"image"
	"math"
)

// An Area is one numbered part of a room's walkable mask. The zero Area is open
// and leaves sizes alone.
//
// A thing up to two pixels outside an area counts as in it. Further out it keeps the size that it had,
// unless area 0 has a zoom.
type Area struct {
	// TopZoom and BottomZoom are the sizes, in percent, of what stands on the
	// area's first and last rows. The zoom goes evenly between them. Below 1 means 100.
	TopZoom, BottomZoom int
	// Closed keeps characters off the area, as behind a shut door.
	Closed bool
}

// Walkable reports whether a character can stand at a point.
func (r *Room) Walkable(x, y float64) bool {
	p := vec{x, y}
	return p.finite() && r.walkableAt(p.pixel())
}

// AreaAt returns the number of the walkable area that scales a thing at a point.
func (r *Room) AreaAt(x, y float64) uint8 { return r.areaAt(vec{x, y}.pixel()) }

// RegionAt returns the number of the region that lights a thing at a point.
func (r *Room) RegionAt(x, y float64) uint8 { return r.regionAt(vec{x, y}.pixel()) }

// HotspotAt returns the number of the hotspot on the pixel nearest to a point, or 0.
func (r *Room) HotspotAt(x, y float64) uint8 {
	if p := (vec{x, y}); p.finite() && p.pixel().In(r.Bounds()) {
		return r.hotspots.at(p.pixel())
	}
	return 0
}

// The probes, and their order, are AGS's.

func (r *Room) areaAt(p image.Point) uint8 {
	return r.walkable.near(p, image.Pt(2, 0), image.Pt(-2, 0), image.Pt(0, 2), image.Pt(0, -2))
}

func (r *Room) regionAt(p image.Point) uint8 {
	return r.regions.near(p, image.Pt(-3, 0), image.Pt(3, 0), image.Pt(0, -3), image.Pt(0, 3))
}

// zoomAt returns a percentage, or 0 where no area gives one. Both divisions
// truncate, as AGS's do.
func (r *Room) zoomAt(p image.Point) int {
	id := r.areaAt(p)
	top, bottom := cmp.Or(max(r.Areas[id].TopZoom, 0), 100), cmp.Or(max(r.Areas[id].BottomZoom, 0), 100)
	if id == 0 && top == 100 && bottom == 100 {
		return 0
	}
	box := r.areaBoxes[id]
	if box.Dy() <= 1 {
		return bottom
	}
	row := min(max(p.Y/r.walkable.cell-box.Min.Y, 0), box.Dy()-1)
	return top + (bottom-top)*(row*100/(box.Dy()-1))/100
}

func (r *Room) open(id uint8) bool { return (id != 0 || r.roams) && !r.Areas[id].Closed }

func (r *Room) walkableAt(p image.Point) bool {
	return p.In(r.Bounds()) && r.walkableCell(r.walkable.cellOf(p))
}

// passable reports whether a character can step from a pixel to one that touches it.
func (r *Room) passable(from, to image.Point) bool {
	return r.walkableAt(to) && (r.walkableAt(image.Pt(from.X, to.Y)) || r.walkableAt(image.Pt(to.X, from.Y)))
}

// nearestIn returns the pixel of a walkable mask's cell that is nearest to p.
func (r *Room) nearestIn(cell, p image.Point) image.Point {
	box := r.walkable.pixelsOf(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}, r.size)
	return image.Pt(min(max(p.X, box.Min.X), box.Max.X-1), min(max(p.Y, box.Min.Y), box.Max.Y-1))
}

// closest keeps the nearest to goal of the pixels that it is offered.
type closest struct {
	goal, best image.Point
	squared    int64
}

func closestTo(goal image.Point) closest { return closest{goal: goal, squared: math.MaxInt64} }

func (c *closest) offer(p image.Point) {
	dx, dy := int64(p.X-c.goal.X), int64(p.Y-c.goal.Y)
	if squared := dx*dx + dy*dy; squared < c.squared {
		c.best, c.squared = p, squared
	}
}

func (r *Room) nearestWalkable(p image.Point) (image.Point, bool) {
	g, nearest := &r.walkable, closestTo(p)
	for y := range g.size.Y {
		for x, id := range g.ids[y*g.size.X:][:g.size.X] {
			if r.open(id) && !r.obstacles.cover(image.Pt(x, y)) {
				nearest.offer(r.nearestIn(image.Pt(x, y), p))
			}
		}
	}
	return nearest.best, nearest.squared != math.MaxInt64
}
