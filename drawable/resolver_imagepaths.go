package drawable

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// particleParts is the sink for the tiles of particles that are drawn as paths. A path numbers its
// tiles from 0. Here the first takes its particle's number, and the others follow the last particle's.
type particleParts struct {
	sink     quadSink
	particle int
	next     int
	// used says that some particle was drawn as a path.
	used bool
}

func (p *particleParts) put(tile int, q *render.Quad, d *render.Detail) {
	if tile == 0 {
		p.sink.put(p.particle, q, d)
	} else {
		p.sink.put(p.next+tile-1, q, d)
	}
}

// drewImagePaths reports whether, since the last call, a particle was drawn as a path.
func (r *resolver) drewImagePaths() bool {
	used := r.particleParts.used
	r.particleParts = particleParts{}
	return used
}

// sendImagePath sends one of count particles as the path of its image, with the maker's pose.
// It returns false, and sends nothing, if the image's pixels are to be used.
func (r *resolver) sendImagePath(particle, count int, h Image) bool {
	m := &r.maker
	path := r.model.resources.imagePath(h)
	// A query has no cache of tiles, and a shader counts in the image's own texels.
	if path == nil || r.paths.cache == nil || m.Features&render.Custom != 0 {
		return false
	}
	toScreen := m.Parent.M.After(m.Pose.M)
	if keepsLengths(toScreen) {
		return false
	}

	parent, sink, parts := m.Parent, r.sink, &r.particleParts
	m.Pose.Shift = m.Pose.Shift.Plus(m.Pose.M.Apply(path.origin))
	if toScreen.Upright() {
		// Snapping first makes all the glyphs of a line round alike.
		y := m.Parent.M.Apply(m.Pose.Base(&m.Parent)).Y + m.Parent.At.Y
		m.Parent.At.Y += geom.FirstPixel(y) - y
	}
	*parts = particleParts{sink: sink, particle: particle, next: max(parts.next, count), used: true}
	r.sink = parts
	r.sendPath(&path.form)
	parts.next += max(r.paths.parts-1, 0)
	m.Parent, r.sink = parent, sink
	return true
}

// keepsLengths reports whether m leaves both axes as long as they are, but for the rounding of a turn.
func keepsLengths(m geom.Matrix) bool {
	const rounding = 1e-9
	across, down := geom.V(m.XX, m.YX), geom.V(m.XY, m.YY)
	return math.Abs(across.Dot(across)-1) < rounding && math.Abs(down.Dot(down)-1) < rounding
}
