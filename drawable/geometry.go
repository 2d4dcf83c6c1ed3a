package drawable

import "fmt"

// Geometry names a [Mesh] that a system holds. It is a [Shape], which any number of
// drawables may share, and a renderer keeps one copy for them all. Like an ID, it
// stays stale for ever once released.
type Geometry struct{ handle }

func (Geometry) isShape() {}

func (h Geometry) String() string { return h.describe("geometry") }

func staleGeometry(h Geometry) error { return fmt.Errorf("%v: %w", h, ErrStale) }

// AddGeometry copies a mesh into the system.
func (s *System) AddGeometry(m Mesh) (Geometry, error) {
	if err := m.check(); err != nil {
		return Geometry{}, err
	}
	g := &geometryStore{}
	g.assign(&m)
	return Geometry{s.geometries.add(g)}, nil
}

// ReplaceGeometry changes h for all its users, from the next frame. Renderers are sent only what differs.
func (s *System) ReplaceGeometry(h Geometry, m Mesh) error {
	g := s.geometries.find(h.handle)
	if g == nil {
		return staleGeometry(h)
	}
	if err := m.check(); err != nil {
		return fmt.Errorf("%v: %w", h, err)
	}
	if bounds := g.bounds; g.assign(&m) {
		s.changed.Store(true)
		if g.bounds != bounds {
			s.wakeSharers(g)
		}
	}
	return nil
}

// ReleaseGeometry frees h. Frames skip the drawables that still show it, and list
// them in [System.Faults].
func (s *System) ReleaseGeometry(h Geometry) error {
	g := s.geometries.find(h.handle)
	if g == nil {
		return staleGeometry(h)
	}
	*g = geometryStore{}
	s.geometries.release(h.handle)
	s.changed.Store(true)
	return nil
}

// Mesh returns a copy of h.
func (s *System) Mesh(h Geometry) (Mesh, error) {
	if g := s.geometries.find(h.handle); g != nil {
		return g.source.clone(), nil
	}
	return Mesh{}, staleGeometry(h)
}

// Geometries returns the live ones from [System.AddGeometry].
func (s *System) Geometries() []Geometry {
	var all []Geometry
	for h, g := range s.geometries.all {
		if !g.own {
			all = append(all, Geometry{h})
		}
	}
	return all
}

// wakeSharers wakes whatever may have been indexed with the old bounds of g.
func (s *System) wakeSharers(g *geometryStore) {
	if !g.measured {
		return
	}
	g.measured = false
	for i := uint32(1); int(i) < len(s.slots); i++ {
		if d := &s.slots[i]; d.flags&watched != 0 && d.node != 0 {
			if f, ok := s.nodes[d.node].form.(*meshForm); ok && f.store == g {
				s.dirty.add(i)
			}
		}
	}
}

func (s *System) setMesh(id ID, m *Mesh) error {
	if err := m.check(); err != nil {
		return fmt.Errorf("%v: %w", id, err)
	}
	f, _ := s.formOf(id).(*meshForm)
	fresh := f == nil || !f.store.own
	if fresh {
		f = &meshForm{store: &geometryStore{own: true}}
		f.handle = Geometry{s.geometries.add(f.store)}
		s.replaceForm(id.slot, f)
	}
	if f.store.assign(m) || fresh {
		s.formEdited(id.slot)
	}
	return nil
}

func (s *System) setGeometry(id ID, h Geometry) error {
	g := s.geometries.find(h.handle)
	if g == nil {
		return staleGeometry(h)
	}
	if f, _ := s.formOf(id).(*meshForm); f != nil && !f.store.own {
		if f.handle == h {
			return nil
		}
		*f = meshForm{handle: h, store: g}
	} else {
		s.replaceForm(id.slot, &meshForm{handle: h, store: g})
	}
	s.formEdited(id.slot)
	return nil
}
