package software

import (
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// allOpen stands in for the open pixels where nothing is known to hide an item.
// It is one column, which serves for all with a stride of 0.
type allOpen [kernel.MaxRows + run]uint32

// scanAll lists all the item's pixels in the job's rectangle.
func (p *painter) scanAll(it *item) {
	j := &p.job
	if p.allOpen == nil {
		p.allOpen = new(allOpen)
		for i := range p.allOpen {
			p.allOpen[i] = 1<<run - 1
		}
	}
	j.Open, j.OpenStride, j.Closing = p.allOpen[:], 0, 0
	p.scan(it)
}

// scan lists the item's open pixels in the job's rectangle, from job.RunAt on. It
// closes those that the item hides, if job.Closing is set. It reports false if it
// could not tell which they are, and closed none.
func (p *painter) scan(it *item) (closed bool) {
	j := &p.job
	if most := j.RunAt + (j.W/run+2)*j.H + run; most > len(j.Runs) {
		j.Runs = grown(j.Runs, 2*most)
	}
	var x *rich
	if it.rich != 0 {
		x = &p.rich[it.rich-1]
	}
	outlined := x != nil && (x.rows != nil || x.features&render.Edged != 0)
	if !outlined && it.src.hasPlanes() && !it.replaces && (x == nil || x.features&render.Mapped == 0 && x.blend.IgnoresClear()) {
		planes := &it.src.planes
		// The texel under the first pixel of the first run, counted from one run left of the image.
		texel := p.left + j.X&^(run-1) + int(it.dx) + run
		j.Visible, j.Solid, j.PlaneStride = planes.Visible, planes.Solid, planes.Stride
		j.PlaneAt, j.PlaneShift = texel/run*planes.Stride+p.top+j.Y+int(it.dy), uint32(texel%run)
		p.kernels.ScanPlanes(j)
		return true
	}
	if !it.replaces {
		j.Closing = 0
	}
	switch {
	case !outlined:
		p.kernels.ScanRect(j)
	case x.rows == nil && p.setEdges(x):
		p.kernels.ScanEdges(j)
	default:
		p.setSpans(x)
		p.kernels.ScanSpans(j)
	}
	return it.replaces
}

// setEdges gives the job the quad's edges, and reports false if they do not fit its form.
func (p *painter) setEdges(x *rich) bool {
	j := &p.job
	dx, dy := int64(p.left+j.X-x.anchor.X), int64(p.top+j.Y-x.anchor.Y)
	for i, e := range &x.detail.Edges {
		const limit = 1 << 30
		first := e.C + int64(e.A)*dx + int64(e.B)*dy
		last := first + int64(e.B)*int64(j.H+run)
		if max(first, last) >= limit || min(first, last) <= -limit {
			return false
		}
		edge := kernel.Edge{Value: int32(first), Step: e.B, Slope: max(e.A, -e.A, 1), Left: kernel.Free, Right: kernel.Free}
		switch {
		case e.A > 0:
			edge.Left = kernel.Binds
		case e.A < 0:
			edge.Right = kernel.Binds
		case first < 0 || first+int64(e.B)*int64(j.H-1) < 0: // a level edge that the box has not already seen to
			return false
		}
		j.Edges[i] = edge
	}
	return true
}

// setSpans gives the job each row's span inside the quad's edges and its turned clip.
func (p *painter) setSpans(x *rich) {
	j := &p.job
	if p.spans == nil {
		const rows = kernel.MaxRows + run
		p.spans, j.Starts, j.Ends = make([]render.Span, rows), make([]int32, rows), make([]int32, rows)
	}
	spans := p.spans[:j.H]
	for i := range spans {
		s := render.Span{X0: int32(j.X), X1: int32(j.X + j.W)}
		if x.rows != nil {
			clip, shift := x.rows[p.top+j.Y+i-x.rowsTop], int32(x.rowsLeft+p.left)
			s = render.Span{X0: max(s.X0, clip.X0-shift), X1: min(s.X1, clip.X1-shift)}
		}
		spans[i] = s
	}
	if x.features&render.Edged != 0 {
		x.detail.Narrow(spans, x.anchor.X-p.left, p.top+j.Y-x.anchor.Y)
	}
	for i, s := range spans {
		j.Starts[i], j.Ends[i] = s.X0, s.X1
	}
}
