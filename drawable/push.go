package drawable

import "unsafe"

// Set pushes a drawable's properties, which stay until the next push. Pushing
// the same ones again costs a comparison.
//
// Props that cannot be drawn are stored all the same, and the error matches
// [ErrInvalid]: frames skip the drawable and list it in [System.Faults].
func (s *System) Set(id ID, p Props) error { return s.set(id, &p) }

// propWords is Props as raw memory, which compares several times faster than
// its fields do. The first three words are X, Y and Z.
type propWords [15]uint64

var _ [unsafe.Sizeof(propWords{})]byte = [unsafe.Sizeof(Props{})]byte{}

func (s *System) set(id ID, p *Props) error {
	if !s.Alive(id) {
		return stale(id)
	}
	d := &s.slots[id.slot]
	a, b := (*propWords)(unsafe.Pointer(&d.props)), (*propWords)(unsafe.Pointer(p))
	if a[3] != b[3] || a[4] != b[4] || a[5] != b[5] || a[6] != b[6] || a[7] != b[7] || a[8] != b[8] || a[9] != b[9] ||
		a[10] != b[10] || a[11] != b[11] || a[12] != b[12] || a[13] != b[13] || a[14] != b[14] || d.flags&faulty != 0 {
		return s.restyle(id, p)
	}
	if a[0] == b[0] && a[1] == b[1] && a[2] == b[2] {
		return nil
	}
	return s.Move(id, p.X, p.Y, p.Z)
}

// Move is [System.Set] for a drawable of which only X, Y and Z change. It costs less,
// since there is nothing else to pass or compare.
func (s *System) Move(id ID, x, y, z float64) error {
	if !s.Alive(id) || s.slots[id.slot].flags&faulty != 0 || !finite(x+y+z) {
		return s.moveChecked(id, x, y, z)
	}
	d := &s.slots[id.slot]
	p := &d.props
	if p.X == x && p.Y == y && p.Z == z {
		return nil
	}
	reordered := p.Z != z && d.flags&roaming == 0
	p.X, p.Y, p.Z = x, y, z
	if s.nudge(d); reordered || d.flags&watched != 0 {
		s.dirty.add(id.slot)
	}
	return nil
}

func (s *System) moveChecked(id ID, x, y, z float64) error {
	p, err := s.Props(id)
	if err != nil {
		return err
	}
	p.X, p.Y, p.Z = x, y, z
	return s.restyle(id, &p)
}

// restyle is Set for a change of more than the position.
func (s *System) restyle(id ID, p *Props) error {
	d := &s.slots[id.slot]
	problem := p.problem()
	if d.props.Z != p.Z || d.props.Tie != p.Tie || d.flags&(watched|roaming) != 0 {
		s.dirty.add(id.slot)
	}
	d.props, d.blend = *p, p.Blend
	s.touch(d)
	if problem != "" {
		d.flags = d.flags&^blittable | faulty
		return invalid(id, problem)
	}
	d.factor = p.Color.factor(p.Opacity)
	d.flags &^= faulty
	d.classify()
	return nil
}

// classify decides whether frames may take the short way for d.
func (d *slot) classify() {
	p := &d.props
	if d.flags &^= blittable | offOrigin; p.OriginX != 0 || p.OriginY != 0 {
		d.flags |= offOrigin
	}
	if d.node == 0 && d.flags&custom == 0 && !d.skipped() && p.untransformed() && p.Filter == Nearest && !p.recolored() {
		d.flags |= blittable
	}
}

func (d *slot) skipped() bool { return d.flags&faulty != 0 || d.props.Hidden || d.factor == 0 }

// touch records that d looks different in the next frame.
func (s *System) touch(d *slot) {
	s.nudge(d)
	d.flags |= restyled
}

// nudge is touch for a change of position.
func (s *System) nudge(d *slot) {
	if d.flags&restyled != 0 && d.pushed != s.build+1 {
		d.flags &^= restyled
	}
	d.pushed = s.build + 1
	if !s.changed.Load() { // a load keeps the cache line shared between pushing goroutines
		s.changed.Store(true)
	}
}
