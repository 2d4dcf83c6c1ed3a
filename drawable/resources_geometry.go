package drawable

import (
	"math"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// geometry is a mesh as it was given, and as renderers take it.
type geometry struct {
	source Mesh
	packed render.Geometry // with no versions
	bounds geom.Area
	unit   geom.Vec // the powers of two that positions are fractions of

	owned     bool // It was set as a drawable's Mesh, and goes when that does.
	published bool // The frame has it as it is.
}

func (r *resources) addGeometry(m *Mesh, owned bool) (Geometry, error) {
	if r.geometries.Full() {
		return Geometry{}, tooMany("geometries")
	}
	g := &geometry{owned: owned}
	g.assign(m)
	return Geometry{r.geometries.Add(g)}, nil
}

// geometry returns nil if h is stale.
func (r *resources) geometry(h Geometry) *geometry { return r.geometries.Find(h.handle) }

func (r *resources) releaseGeometry(h Geometry) { r.geometries.Release(h.handle) }

func (r *resources) geometryCount() int { return r.geometries.Live() }

func (r *resources) sharedGeometries() []Geometry {
	var all []Geometry
	for h, g := range r.geometries.All {
		if !g.owned {
			all = append(all, Geometry{h})
		}
	}
	return all
}

// assign makes g a copy of m, and reports whether that changed it.
func (g *geometry) assign(m *Mesh) bool {
	kept := &g.source
	changed := len(kept.Attributes) != len(m.Attributes)
	note := func(differs bool) { changed = changed || differs }
	note(assignValue(&kept.Streaming, m.Streaming))
	note(assignSlice(&kept.Vertices, m.Vertices))
	note(assignSlice(&kept.Indices, m.Indices))
	kept.Attributes = grow.Exactly(kept.Attributes, len(m.Attributes))
	for i, a := range m.Attributes {
		note(assignValue(&kept.Attributes[i].Name, a.Name))
		note(assignSlice(&kept.Attributes[i].Values, a.Values))
	}
	if changed {
		g.measure()
		g.packVertices()
		g.packAttributes()
		g.published = false
	}
	return changed
}

func (g *geometry) measure() {
	m := &g.source
	g.bounds = geom.Area{}
	if m.cornerCount() == 0 {
		return
	}
	low, high := geom.V(math.Inf(1), math.Inf(1)), geom.V(math.Inf(-1), math.Inf(-1))
	for corner := range m.cornerCount() {
		index := corner
		if len(m.Indices) != 0 {
			index = int(m.Indices[corner])
		}
		v := &m.Vertices[index]
		low = geom.V(min(low.X, v.X), min(low.Y, v.Y))
		high = geom.V(max(high.X, v.X), max(high.Y, v.Y))
	}
	g.bounds = geom.Between(low, high)
	g.unit = geom.V(powerOfTwoAbove(high.X-low.X), powerOfTwoAbove(high.Y-low.Y))
}

func powerOfTwoAbove(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, exponent)
}

// packFraction returns a position from 0 to 1 as [render.Geometry] has it.
func packFraction(x float64) uint32 {
	const one = 1 << 30
	if !(x > 0 && x <= 1) { // A vertex that no index names may lie anywhere.
		return 0
	}
	return uint32(float64(x*one) + 0.5)
}

func (g *geometry) packVertices() {
	m, p := &g.source, &g.packed
	farthest, colored := 1.0, false
	for i := range m.Vertices {
		v := &m.Vertices[i]
		farthest = max(farthest, math.Abs(v.U), math.Abs(v.V))
		colored = colored || v.Color != Color{}
	}
	const uvBits = 29
	p.UVShift = uint32(uvBits - bits.Len(uint(math.Ceil(farthest))-1))
	p.Indices.Words, p.Streaming = m.Indices, m.Streaming

	positions, uvs, colors := p.Positions.Words[:0], p.UVs.Words[:0], p.Colors.Words[:0]
	texel := float64(uint32(1) << p.UVShift)
	for i := range m.Vertices {
		v := &m.Vertices[i]
		positions = append(positions, packFraction((v.X-g.bounds.X0)/g.unit.X), packFraction((v.Y-g.bounds.Y0)/g.unit.Y))
		uvs = append(uvs, uint32(geom.FixedPoint(v.U, texel)), uint32(geom.FixedPoint(v.V, texel)))
		if colored {
			colors = append(colors, uint32(render.Premultiply(v.Color.NRGBA())))
		}
	}
	p.Positions.Words, p.UVs.Words, p.Colors.Words = positions, uvs, colors
}

func (g *geometry) packAttributes() {
	m, p := &g.source, &g.packed
	p.Attributes = grow.Exactly(p.Attributes, len(m.Attributes))
	for i, from := range m.Attributes {
		to := &p.Attributes[i]
		to.Input = render.Input{Name: from.Name, Size: len(from.Values) / max(len(m.Vertices), 1)}
		to.Values.Words = to.Values.Words[:0]
		for _, x := range from.Values {
			to.Values.Words = append(to.Values.Words, math.Float32bits(x))
		}
	}
}

// publishGeometry brings a frame's copy of a geometry up to date, and reports whether it changed.
func (r *resources) publishGeometry(f *render.Frame, slot uint32) bool {
	g := r.geometries.At(slot)
	if g.published {
		return false
	}
	g.published = true
	f.Geometries = grow.To(f.Geometries, int(slot)+1)
	to, from := &f.Geometries[slot], &g.packed
	to.Version, to.UVShift, to.Streaming = r.images.NewVersion(), from.UVShift, from.Streaming
	r.publishArray(&to.Indices, from.Indices.Words, from.Streaming)
	r.publishArray(&to.Positions, from.Positions.Words, from.Streaming)
	r.publishArray(&to.UVs, from.UVs.Words, from.Streaming)
	r.publishArray(&to.Colors, from.Colors.Words, from.Streaming)
	to.Attributes = grow.Exactly(to.Attributes, len(from.Attributes))
	for i := range from.Attributes {
		to.Attributes[i].Input = from.Attributes[i].Input
		r.publishArray(&to.Attributes[i].Values, from.Attributes[i].Values.Words, from.Streaming)
	}
	return true
}

// publishArray copies into a the stretch of words that differs.
func (r *resources) publishArray(a *render.Array, words []uint32, streaming bool) {
	from, to := 0, len(words)
	if len(a.Words) != len(words) || streaming {
		a.Version = 0
		a.Words = slices.Grow(a.Words[:0], to)[:to]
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
	a.Since = a.Version
	a.Version, a.From, a.To = r.images.NewVersion(), from, to
}
