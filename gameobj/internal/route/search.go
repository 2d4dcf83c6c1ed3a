// Package route finds short ways over a grid of open and closed cells.
package route

import (
	"image"
	"math/bits"
)

// A step across a cell's side costs 5 and across its corner 7, which is within
// 1% of the true ratio.
const sideCost, cornerCost = 5, 7

// neighbours lists the four steps across sides and then the four across corners.
// Corner step sides+k lies between side steps k and k+1.
var neighbours = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

const sides = 4

// A stepSet holds indices into neighbours.
type stepSet uint8

const allSteps stepSet = 0xff

func (s *stepSet) add(step int) { *s |= 1 << step }

// take removes the lowest step and returns it.
func (s *stepSet) take() int {
	step := bits.TrailingZeros8(uint8(*s))
	*s &^= 1 << step
	return step
}

// A Search is the memory of an A* search, kept for the next. The zero Search is ready.
type Search struct {
	width int
	// from is, for each cell, 0 until its best way is known, and then one more than
	// the index of the neighbour step that led to it.
	from []uint8
	// queue holds cells by their estimated total cost. One step raises that by at
	// most twice its own cost, so a small ring of buckets does a heap's work.
	queue [2*cornerCost + 1][]candidate
}

type candidate struct {
	x, y int16
	from uint8
}

func (s *Search) index(cell image.Point) int { return cell.Y*s.width + cell.X }

func (s *Search) known(cell image.Point) bool { return s.from[s.index(cell)] != 0 }

// Before returns the cell from which the last exploration reached a cell.
func (s *Search) Before(cell image.Point) image.Point {
	return cell.Sub(neighbours[s.from[s.index(cell)]-1])
}

// Explore searches a grid of the given size from first until it reaches last or runs
// out of cells, and calls reached for each cell on the way. Cells outside the grid
// must not be open.
func (s *Search) Explore(size, first, last image.Point, open func(image.Point) bool, reached func(image.Point)) {
	s.width = size.X
	s.from = append(s.from[:0], make([]uint8, size.X*size.Y)...)
	for i := range s.queue {
		s.queue[i] = s.queue[i][:0]
	}
	s.queue[0] = append(s.queue[0], candidate{int16(first.X), int16(first.Y), 1})
	for bucket, queued := 0, 1; queued > 0 && !s.known(last); {
		waiting := s.queue[bucket]
		if len(waiting) == 0 {
			bucket = (bucket + 1) % len(s.queue)
			continue
		}
		c := waiting[len(waiting)-1]
		s.queue[bucket] = waiting[:len(waiting)-1]
		queued--
		cell := image.Pt(int(c.x), int(c.y))
		if s.known(cell) {
			continue
		}
		s.from[s.index(cell)] = c.from
		reached(cell)
		left, steps := estimate(cell, last), allSteps
		if cell != first {
			steps = onward(cell, int(c.from-1), open)
		}
		for steps != 0 {
			step := steps.take()
			next, cost := cell.Add(neighbours[step]), sideCost
			if !open(next) || s.known(next) {
				continue
			}
			if step >= sides {
				if !open(image.Pt(next.X, cell.Y)) || !open(image.Pt(cell.X, next.Y)) {
					continue
				}
				cost = cornerCost
			}
			into := &s.queue[(bucket+cost+estimate(next, last)-left)%len(s.queue)]
			*into = append(*into, candidate{int16(next.X), int16(next.Y), uint8(step + 1)})
			queued++
		}
	}
}

// estimate returns the cost of the way from a to b over open ground.
func estimate(a, b image.Point) int {
	dx, dy := distances(a, b)
	return sideCost*max(dx, dy) + (cornerCost-sideCost)*min(dx, dy)
}

func distances(a, b image.Point) (dx, dy int) { return max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y) }

// onward returns the neighbours worth trying from a cell that a step led to. Of the
// equally short ways over open ground it keeps only the one that goes across corners
// first, as jump point search does, so a cell is queued about once and not four times.
func onward(cell image.Point, step int, open func(image.Point) bool) (steps stepSet) {
	steps.add(step)
	next, previous := (step+1)%sides, (step+sides-1)%sides
	if step >= sides {
		steps.add(step - sides)
		steps.add(next)
		return steps
	}
	behind := cell.Sub(neighbours[step])
	if !open(behind.Add(neighbours[next])) {
		steps.add(next)
		steps.add(sides + step)
	}
	if !open(behind.Add(neighbours[previous])) {
		steps.add(previous)
		steps.add(sides + previous)
	}
	return steps
}
