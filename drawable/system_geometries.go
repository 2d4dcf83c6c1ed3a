package drawable

import "fmt"

// AddGeometry copies a mesh into the system.
func (s *System) AddGeometry(m Mesh) (Geometry, error) {
	if err := m.check(); err != nil {
		return Geometry{}, err
	}
	return s.model.resources.addGeometry(&m, false)
}

// ReplaceGeometry changes h for all its users, from the next frame. Renderers are sent only what differs.
func (s *System) ReplaceGeometry(h Geometry, m Mesh) error {
	g := s.model.resources.geometry(h)
	if g == nil {
		return staleHandle(h)
	}
	if err := m.check(); err != nil {
		return fmt.Errorf("%v: %w", h, err)
	}
	bounds := g.bounds
	if g.assign(&m) {
		s.model.resources.noteSharedReshaped()
		s.builder.invalidate()
	}
	if g.bounds != bounds {
		s.culler.geometryReshaped(h)
	}
	return nil
}

// ReleaseGeometry frees h. Frames skip the drawables that still show it, and list
// them in [System.Faults].
func (s *System) ReleaseGeometry(h Geometry) error {
	if s.model.resources.geometry(h) == nil {
		return staleHandle(h)
	}
	s.model.resources.releaseGeometry(h)
	s.model.resources.noteSharedReshaped()
	s.culler.geometryReshaped(h)
	s.builder.invalidate()
	return nil
}

// Mesh returns a copy of h.
func (s *System) Mesh(h Geometry) (Mesh, error) {
	if g := s.model.resources.geometry(h); g != nil {
		return g.source.clone(), nil
	}
	return Mesh{}, staleHandle(h)
}

// Geometries returns the live ones from [System.AddGeometry].
func (s *System) Geometries() []Geometry { return s.model.resources.sharedGeometries() }
