package gameobj

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/gameobj/internal/route"
)

// findRoute appends the corners of a way from start, which must be walkable, to
// the reachable pixel nearest to goal. The last corner comes first.
func (r *Room) findRoute(corners []image.Point, start, goal image.Point) []image.Point {
	if start == goal {
		return corners
	}
	if route.InSight(start, goal, r.walkableAt) {
		return append(corners, goal)
	}
	// Aiming at a walkable pixel lets the search stop there, short of flooding the room.
	aim := goal
	if !r.walkableAt(aim) {
		aim, _ = r.nearestWalkable(goal)
	}
	g, nearest := &r.walkable, closestTo(goal)
	r.search.Explore(g.size, g.cellOf(start), g.cellOf(aim), r.walkableCell, func(cell image.Point) {
		nearest.offer(r.nearestIn(cell, goal))
	})
	first := len(corners)
	corners = route.AppendCorners(corners, r.trace(start, nearest.best), r.walkableAt)
	slices.Reverse(corners[first:])
	return corners
}

// trace returns the way that the search found, as pixels from start to end, each in
// sight of the one before.
func (r *Room) trace(start, end image.Point) []image.Point {
	g := &r.walkable
	r.trail = append(r.trail[:0], end)
	for cell := g.cellOf(end); ; cell = r.search.Before(cell) {
		r.trail = append(r.trail, r.nearestIn(cell, cell.Mul(g.cell).Add(image.Pt(g.cell/2, g.cell/2))))
		if cell == g.cellOf(start) {
			break
		}
	}
	r.trail = append(r.trail, start)
	slices.Reverse(r.trail)
	return r.trail
}

func (r *Room) walkableCell(cell image.Point) bool {
	g := &r.walkable
	return cell.In(image.Rectangle{Max: g.size}) && r.open(g.ids[g.index(cell)]) && !r.obstacles.cover(cell)
}

// EdgeAt returns the side of the room's Edges that a point is on or beyond.
func (r *Room) EdgeAt(x, y float64) (side Direction, ok bool) {
	switch p := (vec{x, y}).pixel(); {
	case r.Edges == image.Rectangle{}:
	case p.X <= r.Edges.Min.X:
		return Left, true
	case p.X >= r.Edges.Max.X:
		return Right, true
	case p.Y >= r.Edges.Max.Y:
		return Down, true
	case p.Y <= r.Edges.Min.Y:
		return Up, true
	}
	return Down, false
}

// Approach returns where to walk for what the pointer is on: the walk-to point of
// a hotspot that has one, and otherwise the pixel itself.
func (r *Room) Approach(aim Aim) (x, y float64) {
	if p := r.WalkToPoints[aim.Hotspot]; aim.Over == nil && p != (image.Point{}) {
		return float64(p.X), float64(p.Y)
	}
	return aim.X, aim.Y
}
