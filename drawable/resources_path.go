package drawable

import (
	"hash/maphash"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/rasters"
	"github.com/multiplane2d/multiplane/drawable/internal/vector"
)

// pathForm is a path as the system keeps it.
type pathForm struct {
	figure vector.Figure
	bounds geom.Area
	// digest is the same for paths that differ in no more than their only colour, which share their images.
	digest rasters.Digest
}

func (*pathForm) size() geom.Vec { return geom.Vec{} }

// pathIntake checks paths on their way into forms, and has the memory for that.
type pathIntake struct {
	figure vector.Figure
	key    []byte
	seeds  [2]maphash.Seed
}

// accept checks a path, and holds it for assignTo.
func (in *pathIntake) accept(p *Path) error { return p.copyTo(&in.figure) }

// assignTo gives a form the path that was last accepted, and reports whether that changed it.
func (in *pathIntake) assignTo(f *pathForm) bool {
	if f.figure.Equal(&in.figure) {
		return false
	}
	if in.key == nil {
		in.seeds = [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	}
	f.figure.Assign(&in.figure)
	f.bounds = f.figure.Bounds(geom.Identity())
	in.key = f.figure.AppendKey(in.key[:0])
	f.digest = rasters.Digest{maphash.Bytes(in.seeds[0], in.key), maphash.Bytes(in.seeds[1], in.key)}
	return true
}

func (r *resources) intake() *pathIntake { return &r.pathIntake }

// clipPath returns the path that a group is cut to, or nil.
func (r *resources) clipPath(group uint32) *pathForm { return r.clipPaths[group] }

// setClipPath gives a group a path or, with nil, takes it away.
func (r *resources) setClipPath(group uint32, f *pathForm) {
	if f == nil {
		delete(r.clipPaths, group)
	} else {
		r.clipPaths[group] = f
	}
}
