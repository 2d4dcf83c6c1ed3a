package batch

import (
	"image"
	"math"
)

// shelves places rectangles side by side in rows, which are as tall as their tallest.
type shelves struct {
	limit image.Point
	next  image.Point // where the row in hand goes on
	used  image.Point
}

// newShelves returns shelves of at most the given side, about as wide as jobs would make them tall.
func newShelves(jobs []job, side int) shelves {
	widest, pixels := 0, 0.0
	for i := range jobs {
		widest = max(widest, jobs[i].bounds.Dx())
		pixels += float64(area(jobs[i].bounds))
	}
	// A power of two keeps the places the same while the sizes change a little.
	width := ceilPowerOfTwo(int(min(math.Sqrt(pixels), float64(side))))
	return shelves{limit: image.Pt(min(max(width, widest), side), side)}
}

// place returns the corner of a rectangle of the given size, or false if there is no room.
func (s *shelves) place(size image.Point) (image.Point, bool) {
	at := s.next
	if at.X+size.X > s.limit.X {
		at = image.Pt(0, s.used.Y)
	}
	end := at.Add(size)
	if end.Y > s.limit.Y {
		return image.Point{}, false
	}
	s.next = image.Pt(end.X, at.Y)
	s.used = image.Pt(max(s.used.X, end.X), max(s.used.Y, end.Y))
	return at, true
}
