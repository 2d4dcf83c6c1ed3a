package drawable

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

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

// geometryStore is a mesh as it was given, and as renderers take it.
type geometryStore struct {
	source Mesh
	packed render.Geometry // with no versions
	bounds area
	unit   vec // the powers of two that positions are fractions of

	own       bool   // it was set as a drawable's Mesh, and goes when that does
	published bool   // the frame has it as it is
	changedAt uint32 // the last build in which the frame's copy changed
	measured  bool   // the resting index may have bounds that depend on it
}

func (g *geometryStore) assign(m *Mesh) bool {
	kept := &g.source
	changed := assignValue(&kept.Streaming, m.Streaming)
	changed = assignSlice(&kept.Vertices, m.Vertices) || changed
	changed = assignSlice(&kept.Indices, m.Indices) || changed || len(kept.Attributes) != len(m.Attributes)
	kept.Attributes = grown(kept.Attributes, len(m.Attributes))[:len(m.Attributes)]
	for i, a := range m.Attributes {
		changed = assignValue(&kept.Attributes[i].Name, a.Name) || changed
		changed = assignSlice(&kept.Attributes[i].Values, a.Values) || changed
	}
	if changed {
		g.pack()
		g.published = false
	}
	return changed
}

func (g *geometryStore) measure() {
	m := &g.source
	if g.bounds = (area{}); m.cornerCount() == 0 {
		return
	}
	a := area{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for i := range m.cornerCount() {
		if len(m.Indices) != 0 {
			i = int(m.Indices[i])
		}
		v := &m.Vertices[i]
		a = area{min(a.x0, v.X), min(a.y0, v.Y), max(a.x1, v.X), max(a.y1, v.Y)}
	}
	above := func(x float64) float64 {
		_, exponent := math.Frexp(x)
		return math.Ldexp(1, exponent)
	}
	g.bounds, g.unit = a, vec{above(a.x1 - a.x0), above(a.y1 - a.y0)}
}

func (g *geometryStore) pack() {
	g.measure()
	m, p := &g.source, &g.packed
	reach, colored := 1.0, false
	for i := range m.Vertices {
		v := &m.Vertices[i]
		reach, colored = max(reach, math.Abs(v.U), math.Abs(v.V)), colored || v.Color != Color{}
	}
	p.UVShift = uint32(29 - bits.Len(uint(math.Ceil(reach))-1))
	p.Indices.Words, p.Streaming = m.Indices, m.Streaming
	positions, uvs, colors := p.Positions.Words[:0], p.UVs.Words[:0], p.Colors.Words[:0]
	// A vertex that no index names may lie anywhere.
	fraction := func(x float64) uint32 {
		if !(x > 0 && x <= 1) {
			return 0
		}
		return uint32(float64(x*(1<<30)) + 0.5)
	}
	texel := float64(uint32(1) << p.UVShift)
	for i := range m.Vertices {
		v := &m.Vertices[i]
		positions = append(positions, fraction((v.X-g.bounds.x0)/g.unit.x), fraction((v.Y-g.bounds.y0)/g.unit.y))
		uvs = append(uvs, uint32(fixedPoint(v.U, texel)), uint32(fixedPoint(v.V, texel)))
		if colored {
			colors = append(colors, uint32(render.Premultiply(v.Color.NRGBA())))
		}
	}
	p.Positions.Words, p.UVs.Words, p.Colors.Words = positions, uvs, colors

	p.Attributes = grown(p.Attributes, len(m.Attributes))[:len(m.Attributes)]
	for i, from := range m.Attributes {
		to := &p.Attributes[i]
		to.Input, to.Values.Words = render.Input{Name: from.Name, Size: len(from.Values) / max(len(m.Vertices), 1)}, to.Values.Words[:0]
		for _, x := range from.Values {
			to.Values.Words = append(to.Values.Words, math.Float32bits(x))
		}
	}
}

// publishGeometry brings the frame's copy of a geometry up to date, and returns it.
func (b *frameBuilder) publishGeometry(i uint32) *render.Geometry {
	f, g := &b.frame, b.s.geometries.entries[i]
	f.Geometries = grown(f.Geometries, int(i)+1)
	to, from := &f.Geometries[i], &g.packed
	if g.published {
		return to
	}
	g.published, g.changedAt, b.repainted = true, b.s.build, true
	to.Version, to.UVShift, to.Streaming = b.newVersion(), from.UVShift, from.Streaming
	b.publishArray(&to.Indices, from.Indices.Words, from.Streaming)
	b.publishArray(&to.Positions, from.Positions.Words, from.Streaming)
	b.publishArray(&to.UVs, from.UVs.Words, from.Streaming)
	b.publishArray(&to.Colors, from.Colors.Words, from.Streaming)
	to.Attributes = grown(to.Attributes, len(from.Attributes))[:len(from.Attributes)]
	for i := range from.Attributes {
		to.Attributes[i].Input = from.Attributes[i].Input
		b.publishArray(&to.Attributes[i].Values, from.Attributes[i].Values.Words, from.Streaming)
	}
	return to
}

func (b *frameBuilder) publishArray(a *render.Array, words []uint32, streaming bool) {
	from, to := 0, len(words)
	if len(a.Words) != len(words) || streaming {
		a.Version, a.Words = 0, slices.Grow(a.Words[:0], to)[:to]
	}
	if a.Version != 0 {
		for from < to && a.Words[from] == words[from] {
			from++
		}
		for from < to && a.Words[to-1] == words[to-1] {
			to--
		}
		if from == to {
			return
		}
	}
	copy(a.Words[from:to], words[from:to])
	a.Since, a.Version, a.From, a.To = a.Version, b.newVersion(), from, to
}
