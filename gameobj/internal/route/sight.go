package route

import "image"

// InSight reports whether every point that the line from a to b touches is open,
// even those that it touches only at a corner.
func InSight(a, b image.Point, open func(image.Point) bool) bool {
	if !open(b) {
		return false
	}
	dx, dy := distances(a, b)
	stepX, stepY := image.Pt(min(max(b.X-a.X, -1), 1), 0), image.Pt(0, min(max(b.Y-a.Y, -1), 1))
	// lead is positive while the line meets an upright edge before a level one.
	for lead := dx - dy; a != b; {
		switch {
		case lead > 0:
			a, lead = a.Add(stepX), lead-2*dy
		case lead < 0:
			a, lead = a.Add(stepY), lead+2*dx
		case open(a.Add(stepX)) && open(a.Add(stepY)):
			a, lead = a.Add(stepX).Add(stepY), 2*(dx-dy)
		default:
			return false
		}
		if !open(a) {
			return false
		}
	}
	return true
}

// AppendCorners appends the corners that are left when a trail is pulled tight,
// without its start. Each point of the trail must be in sight of the one before.
func AppendCorners(corners, trail []image.Point, open func(image.Point) bool) []image.Point {
	// Doubling the stride, then halving it, finds a far corner in sight with few
	// looks, where trying each in turn would take quadratic time.
	for at := 0; at < len(trail)-1; {
		sees := func(i int) bool { return i < len(trail) && InSight(trail[at], trail[i], open) }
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
			corners = append(corners, trail[reach])
		}
		at = reach
	}
	return corners
}
