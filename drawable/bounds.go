package drawable

// measure is the purpose of working out bounds.
type measure struct {
	// index asks for bounds that hold with and without snapping, and marks all that
	// they depend on, so that a change to it is noticed.
	index bool
	snap  bool
}

var forIndex = measure{index: true}

// bounds returns the box, in its parent's space, round all that slot i can draw.
func (s *System) bounds(i uint32, m measure) area {
	d := &s.slots[i]
	if m.index {
		d.flags |= watched
	}
	if d.skipped() {
		return area{}
	}
	var size vec
	var own area
	switch n := s.nodes[d.node]; {
	case n == nil:
		size = s.measureImage(d.props.Image)
		own = sized(size)
	case n.family == nil:
		size, own = n.form.size(), n.form.bounds(s, &d.props)
	case n.family.layerOnly():
		return everywhere
	default:
		s.measureImage(n.family.Mask)
		limit, _ := s.limit(n.family) // a stale mask leaves nothing, and the frame reports it
		own = s.contents(n.family, m).intersect(limit)
	}
	var o pose
	o.set(&d.props, size, m.snap)
	outer := o.bounds(own)
	switch {
	case !m.index || own.empty():
		return outer
	case !own.precise() || !outer.precise():
		return everywhere
	}
	return outer.padded(0.5)
}

// precise reports whether a is near enough to zero for rounding to stay below a
// sub-pixel. Further out a sprite's bounds can collapse, while a camera beside it
// still draws it exactly.
func (a area) precise() bool { return max(-a.x0, -a.y0, a.x1, a.y1) < 1<<44 }

// contents returns the box round a group's children, in the group's space.
func (s *System) contents(f *family, m measure) area {
	var all area
	for child := range f.children {
		all = all.union(s.bounds(child, m))
	}
	return all
}

// measureImage returns the size of h, or zero if it is stale.
func (s *System) measureImage(h Image) vec {
	e := s.images.find(h)
	if e == nil {
		return vec{}
	}
	s.images.entries[e.base].bitmap.measured = true
	return e.extent()
}
