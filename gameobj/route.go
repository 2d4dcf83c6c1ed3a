package gameobj

import (
	"image"
	"math/bits"
	"slices"
)

// A step across a cell's side costs 5 and across its corner 7, which is within
// 1% of the true ratio.
const sideCost, cornerCost = 5, 7

var neighbours = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// search is the memory of an A* search over a walkable mask, kept for the next.
type search struct {
	// from is, for each cell, 0 until its best way is known, and then one more than
	// the index of the neighbour step that led to it.
	from []uint8
	// queue holds cells by their estimated total cost. One step raises that by at
	// most twice its own cost, so a small ring of buckets does a heap's work.
	queue [2*cornerCost + 1][]candidate
	trail []image.Point
}

type candidate struct {
	x, y int16
	from uint8
}

// findRoute appends the corners of a way from start, which must be walkable, to
// the reachable pixel nearest to goal. The last corner comes first.
func (r *Room) findRoute(route []image.Point, start, goal image.Point) []image.Point {
	if start == goal {
		return route
	}
	if r.inSight(start, goal) {
		return append(route, goal)
	}
	// Aiming at a walkable pixel lets the search stop there, short of flooding the room.
	aim := goal
	if !r.walkableAt(aim) {
		aim, _ = r.nearestWalkable(goal)
	}
	trail := r.trace(start, r.explore(start, aim, goal))

	// Pull the trail tight. Doubling the stride, then halving it, finds a far corner
	// in sight with few looks, where trying each in turn would take quadratic time.
	first := len(route)
	for at := 0; at < len(trail)-1; {
		sees := func(i int) bool { return i < len(trail) && r.inSight(trail[at], trail[i]) }
		reach, stride := at+1, 1
		for ; sees(reach + stride); stride *= 2 {
			reach += stride
		}
		for stride /= 2; stride > 0; stride /= 2 {
			if sees(reach + stride) {
				reach += stride
			}
		}
		if trail[reach] != trail[at] {
			route = append(route, trail[reach])
		}
		at = reach
	}
	slices.Reverse(route[first:])
	return route
}

// explore searches from start until it reaches aim or runs out of cells, and
// returns the pixel nearest to goal that it reached.
func (r *Room) explore(start, aim, goal image.Point) image.Point {
	g, s := &r.walkable, &r.search
	s.from = append(s.from[:0], make([]uint8, len(g.ids))...)
	for i := range s.queue {
		s.queue[i] = s.queue[i][:0]
	}
	first, last, cells := g.cellOf(start), g.cellOf(aim), image.Rectangle{Max: g.size}
	open := func(c image.Point) bool { return c.In(cells) && r.open(g.ids[g.index(c)]) }
	estimate := func(c image.Point) int {
		dx, dy := abs(c.X-last.X), abs(c.Y-last.Y)
		return sideCost*max(dx, dy) + (cornerCost-sideCost)*min(dx, dy)
	}

	nearest := closestTo(goal)
	s.queue[0] = append(s.queue[0], candidate{int16(first.X), int16(first.Y), 1})
	for bucket, queued := 0, 1; queued > 0 && s.from[g.index(last)] == 0; {
		waiting := s.queue[bucket]
		if len(waiting) == 0 {
			bucket = (bucket + 1) % len(s.queue)
			continue
		}
		c := waiting[len(waiting)-1]
		s.queue[bucket], queued = waiting[:len(waiting)-1], queued-1
		cell := image.Pt(int(c.x), int(c.y))
		if s.from[g.index(cell)] != 0 {
			continue
		}
		s.from[g.index(cell)] = c.from
		nearest.offer(r.nearestIn(cell, goal))
		left := estimate(cell)
		steps := uint8(0xff)
		if cell != first {
			steps = onward(cell, int(c.from-1), open)
		}
		for ; steps != 0; steps &= steps - 1 {
			i := bits.TrailingZeros8(steps)
			step := neighbours[i]
			next, cost := cell.Add(step), sideCost
			if !open(next) || s.from[g.index(next)] != 0 {
				continue
			}
			if step.X != 0 && step.Y != 0 {
				if cost = cornerCost; !open(image.Pt(next.X, cell.Y)) || !open(image.Pt(cell.X, next.Y)) {
					continue
				}
			}
			into := &s.queue[(bucket+cost+estimate(next)-left)%len(s.queue)]
			*into, queued = append(*into, candidate{int16(next.X), int16(next.Y), uint8(i + 1)}), queued+1
		}
	}
	return nearest.best
}

// onward returns a bit for each neighbour worth trying from a cell that step i led to. Of
// the equally short ways over open ground it keeps only the one that goes across corners
// first, as jump point search does, so a cell is queued about once and not four times.
func onward(cell image.Point, i int, open func(image.Point) bool) (steps uint8) {
	// Corner step 4+k lies between side steps k and k+1.
	if i >= 4 {
		return 1<<i | 1<<(i-4) | 1<<((i-3)&3)
	}
	behind, next, previous := cell.Sub(neighbours[i]), (i+1)&3, (i+3)&3
	if !open(behind.Add(neighbours[next])) {
		steps |= 1<<next | 1<<(4+i)
	}
	if !open(behind.Add(neighbours[previous])) {
		steps |= 1<<previous | 1<<(4+previous)
	}
	return steps | 1<<i
}

// trace returns the way that explore found, as pixels from start to end, each in
// sight of the one before.
func (r *Room) trace(start, end image.Point) []image.Point {
	g, s := &r.walkable, &r.search
	s.trail = append(s.trail[:0], end)
	for cell := g.cellOf(end); ; cell = cell.Sub(neighbours[s.from[g.index(cell)]-1]) {
		s.trail = append(s.trail, r.nearestIn(cell, cell.Mul(g.cell).Add(image.Pt(g.cell/2, g.cell/2))))
		if cell == g.cellOf(start) {
			break
		}
	}
	s.trail = append(s.trail, start)
	slices.Reverse(s.trail)
	return s.trail
}

// inSight reports whether every pixel that the line from a to b touches is
// walkable, even those that it touches only at a corner.
func (r *Room) inSight(a, b image.Point) bool {
	if !r.walkableAt(b) {
		return false
	}
	dx, dy := abs(b.X-a.X), abs(b.Y-a.Y)
	stepX, stepY := image.Pt(min(max(b.X-a.X, -1), 1), 0), image.Pt(0, min(max(b.Y-a.Y, -1), 1))
	// lead is positive while the line meets an upright edge before a level one.
	for lead := dx - dy; a != b; {
		switch {
		case lead > 0:
			a, lead = a.Add(stepX), lead-2*dy
		case lead < 0:
			a, lead = a.Add(stepY), lead+2*dx
		case r.walkableAt(a.Add(stepX)) && r.walkableAt(a.Add(stepY)):
			a, lead = a.Add(stepX).Add(stepY), 2*(dx-dy)
		default:
			return false
		}
		if !r.walkableAt(a) {
			return false
		}
	}
	return true
}
