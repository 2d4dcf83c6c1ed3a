package drawable

import (
	"math"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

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
