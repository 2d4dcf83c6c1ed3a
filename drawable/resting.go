package drawable

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// A frame walks only the children in a family's order. Those far from every camera
// leave it, for the index if they are still and for the roamers if they move.
const (
	// Looking at every child of a small family costs less than indexing it.
	largeFamily = 128
	// A child that has had to leave the index waits this many builds to return,
	// so that one that changes every few frames does not churn the tree.
	restlessWait = 64
	// A moving one waits this many to become a roamer.
	strayWait = 8
)

// gather lists the children of group i that are out of its order and may touch the pixels.
func (s *System) gather(i uint32, sp *space, pixels image.Rectangle) {
	f := s.familyOf(i)
	if f.resting.levels == 0 && len(f.roamers) == 0 {
		return
	}
	a := sp.reach(pixels)
	for levels := f.resting.levels; levels != 0; levels &= levels - 1 {
		for _, child := range f.resting.search(a, bits.TrailingZeros32(levels)) {
			d := &s.slots[child]
			if d.wanted = s.build; d.flags&listed == 0 {
				s.list(child, f)
			}
		}
	}
	a = a.padded(0.5) // for snapping
	// No image reaches into a from outside this, which spares most roamers a look at theirs.
	kept, near := f.roamers[:0], a.padded(float64(s.images.longestSide)+1)
	if !(max(-near.x0, -near.y0, near.x1, near.y1) < exactReach) {
		near = everywhere
	}
	for _, child := range f.roamers {
		d := &s.slots[child]
		if d.flags&roaming == 0 || d.parent != i {
			continue
		}
		if p := &d.props; d.flags&offOrigin == 0 && d.pushed == s.build && near.apartFrom(p.X, p.Y, p.X, p.Y) {
			kept = append(kept, child)
			continue
		}
		if e := s.images.find(d.props.Image); e != nil && !s.idle(d) && d.clearOf(a, e.extent()) {
			kept = append(kept, child)
			continue
		}
		if !s.idle(d) {
			d.wanted = s.build
		}
		s.list(child, f)
	}
	if f.roamers = kept; len(f.arrivals) > 0 {
		s.admit(f)
	}
}

// clearOf reports whether a plain sprite of the given size is certain to miss a.
func (d *slot) clearOf(a area, size vec) bool {
	p := &d.props
	corner := vec{p.X - float64(p.OriginX*size.x), p.Y - float64(p.OriginY*size.y)}
	return a.apartFrom(corner.x, corner.y, corner.x+size.x, corner.y+size.y) &&
		math.Abs(p.X)+math.Abs(p.Y)+math.Abs(corner.x)+math.Abs(corner.y) < exactReach
}

// Further out than exactReach, rounding could make a difference of a pixel.
const exactReach = 1 << 40

// apartFrom goes by the sign bits, because which side a sprite is on cannot be predicted.
func (a *area) apartFrom(x0, y0, x1, y1 float64) bool {
	return (math.Float64bits(a.x1-x0)|math.Float64bits(a.y1-y0)|math.Float64bits(x1-a.x0)|math.Float64bits(y1-a.y0))>>63 != 0
}

// strayed reports whether d is a plain sprite that no camera has been near for a while.
func (s *System) strayed(d *slot) bool { return d.flags&blittable != 0 && s.build-d.wanted > strayWait }

// idle reports whether d has stayed away from every camera, and unchanged, for
// long enough to leave the order.
func (s *System) idle(d *slot) bool {
	still := min(s.build-d.pushed, s.build-d.wanted)
	return still > restlessWait || still > 0 && d.flags&(restless|indexed) != restless
}

// rest takes children out of f's order: idle ones into its index, and strayed ones
// into its roamers.
func (s *System) rest(f *family) {
	f.order = slices.DeleteFunc(f.order, func(e entry) bool {
		d := &s.slots[e.slot]
		if !s.idle(d) {
			if !s.strayed(d) {
				return false
			}
			d.flags, f.roamers = d.flags&^listed|roaming, append(f.roamers, e.slot)
			return true
		}
		if d.flags&indexed == 0 {
			cell, ok := cellFor(s.bounds(e.slot, forIndex))
			if !ok {
				d.flags, d.wanted = d.flags|restless, s.build
				return false
			}
			if cell != nowhere {
				f.resting.add(cell, e.slot)
			}
			d.cell = cell
		}
		d.flags = d.flags&^listed | indexed
		return true
	})
	// A huge world passes through the order once, as it is loaded.
	if cap(f.order) > 4096 && cap(f.order) > 16*len(f.order) {
		f.order, f.arrivals, s.sorter = slices.Clone(f.order), nil, sorter{}
	}
}

func (s *System) unindex(i uint32) {
	d := &s.slots[i]
	if d.flags&indexed == 0 {
		return
	}
	if d.cell != nowhere {
		s.familyOf(d.parent).resting.remove(d.cell, i)
	}
	d.flags = d.flags&^indexed | restless
}

// wake takes slot i, which has changed, out of the index, and with it the
// groups whose bounds were measured with it.
func (s *System) wake(i uint32) {
	s.unindex(i)
	s.slots[i].flags &^= watched
	for i = s.slots[i].parent; i != 0; i = s.slots[i].parent {
		d := &s.slots[i]
		s.unindex(i)
		d.wanted = s.build // or it would be measured and filed again at once
		if d.flags&listed == 0 && !s.dirty.has(i) {
			f := s.familyOf(d.parent)
			s.markUnsorted(f)
			s.list(i, f)
		}
	}
}

// wakeUsers wakes whatever may have been indexed with the old size of an image.
func (s *System) wakeUsers(base uint32) {
	for i := uint32(1); int(i) < len(s.slots); i++ {
		d := &s.slots[i]
		if d.flags&watched == 0 || !s.ids.inUse(i) {
			continue
		}
		if e := s.images.find(d.props.Image); d.node != 0 || e != nil && e.base == base {
			s.dirty.add(i)
		}
	}
}
