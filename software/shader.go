package software

import (
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// shader is a painter's means of running shaders' Go functions.
type shader struct {
	render.Shading
	plan *plan
}

// sources lets shaders read the images that fetchParams has seen.
type sources []*source

func (s *sources) Pixels(i uint32) (pix []render.Pixel, stride int) {
	return (*s)[i].pix, (*s)[i].stride
}

// fetchParams readies the images of a Custom quad's material, which threads may then only read.
func (r *Renderer) fetchParams(f *render.Frame, d *render.Detail) {
	for _, p := range f.Materials[d.Material].Params {
		r.source(f, p.Image)
	}
}

func (s *shader) start(b *brush) {
	var g *render.Geometry
	var t *render.Triangle
	if b.mesh != nil {
		g, t = b.mesh.geometry, &b.mesh.Triangle
	}
	s.Start(s.plan.frame, s.plan.images, b.quad, b.detail, b.anchor.Add(s.plan.origin), g, t)
}

// run shades the job's sampled runs. Its window begins at (left, top) from the quad's anchor.
func (s *shader) run(j *kernel.Job, left, top int) {
	for i, r := range j.Runs[j.RunAt:][:j.Count] {
		x, y, mask := r.Place()
		for pix := j.Packed[j.PackedAt+i*run:][:run]; mask != 0; mask &= mask - 1 {
			k := bits.TrailingZeros16(mask)
			pix[k] = s.Shade(pix[k], left+x+k, top+y)
		}
	}
}
