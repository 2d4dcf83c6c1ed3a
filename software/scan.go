package software

import (
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

const wholeRun = kernel.WholeRun

// scanner is a painter's tables for the scan kernels.
type scanner struct {
	// allOpen stands in for the open pixels where nothing is known to hide an item.
	// It is one column, which serves for all with a stride of 0.
	allOpen      [kernel.MaxRows + run]uint32
	inside       [kernel.MaxColumns]uint32 // all set, between scans
	spans        [kernel.MaxRows]render.Span
	starts, ends [kernel.MaxRows + run]int32
}

func (s *scanner) init(j *kernel.Job) {
	fill(s.allOpen[:], wholeRun)
	fill(s.inside[:], wholeRun)
	j.Inside, j.Starts, j.Ends = s.inside[:], s.starts[:], s.ends[:]
}

// scanAll lists all the item's pixels in the job's rectangle.
func (p *painter) scanAll(it *item) {
	j := &p.job
	j.Open, j.OpenStride, j.Closing = p.scanner.allOpen[:], 0, 0
	p.scan(it)
}

// scan lists the item's open pixels in the job's rectangle, from job.RunAt on. It
// closes those that the item hides, if job.Closing is set. It reports false if it
// could not tell which they are, and closed none.
func (p *painter) scan(it *item) (closed bool) {
	j, b := &p.job, brushOf(it)
	first, last := uint(j.X)/run, uint(j.X+j.W-1)/run
	reserveRuns(j, j.RunAt+int(last-first+1)*j.H+run)
	if b.outlined {
		if !b.replaces {
			j.Closing = 0
		}
		edgesSet := b.features&render.Edged != 0 && p.setEdges(b)
		if edgesSet && b.clip == nil {
			p.kernels.ScanEdges(j)
		} else {
			p.setSpans(b, edgesSet)
			p.kernels.ScanSpans(j)
		}
		return b.replaces
	}

	inside := &p.scanner.inside
	before, after := uint(j.X)-first*run, (last+1)*run-uint(j.X+j.W) // the pixels of the end runs that are outside
	inside[first] = wholeRun << before & wholeRun
	inside[last] &= wholeRun >> after
	if b.src.hasPlanes() && b.features&(render.Mapped|render.Custom|render.Solid) == 0 && b.blend.IgnoresClear() {
		planes := &b.src.planes
		j.Visible, j.Solid, j.PlaneStride = planes.Visible, planes.Solid, planes.Stride
		j.PlaneAt, j.PlaneShift = j.PlaneWordAt(planes, it, int(first)*run, j.Y)
		p.kernels.ScanPlanes(j)
		closed = true
	} else {
		closed = b.replaces
		if !closed {
			j.Closing = 0
		}
		p.kernels.ScanRect(j)
	}
	inside[first], inside[last] = wholeRun, wholeRun
	return closed
}

// setEdges gives the job the quad's edges, and reports false if they do not fit its form.
func (p *painter) setEdges(b *brush) bool {
	j := &p.job
	dx, dy := int64(j.Origin+j.X-b.anchor.X), int64(j.Top+j.Y-b.anchor.Y)
	for i, e := range &b.detail.Edges {
		const limit = 1 << 30
		first := e.C + int64(e.A)*dx + int64(e.B)*dy
		last := first + int64(e.B)*int64(j.H+run)
		if max(first, last) >= limit || min(first, last) <= -limit {
			return false
		}
		// The kernels bound rows only from the sides, so a level edge must cut none off.
		if e.A == 0 && (first < 0 || first+int64(e.B)*int64(j.H-1) < 0) {
			return false
		}
		to := &j.Edges[i]
		to.Value, to.Step, to.Slope, to.Left, to.Right = int32(first), e.B, max(e.A, -e.A, 1), kernel.Free, kernel.Free
		if e.A > 0 {
			to.Left = kernel.Binds
		}
		if e.A < 0 {
			to.Right = kernel.Binds
		}
	}
	return true
}

// setSpans gives the job each row's span inside the quad's turned clip, and
// inside its edges unless the job has those.
func (p *painter) setSpans(b *brush, edgesSet bool) {
	j := &p.job
	spans := p.scanner.spans[:j.H]
	for i := range spans {
		s := render.Span{X0: int32(j.X), X1: int32(j.X + j.W)}
		if b.clip != nil {
			origin := p.plan.origin
			clip, shift := b.clip.Rows[origin.Y+j.Top+j.Y+i-b.clip.Clip.Min.Y], int32(origin.X+j.Origin)
			s = render.Span{X0: max(s.X0, clip.X0-shift), X1: min(s.X1, clip.X1-shift)}
		}
		spans[i] = s
	}
	if !edgesSet {
		none := kernel.Edge{Slope: 1, Left: kernel.Free, Right: kernel.Free}
		j.Edges = [4]kernel.Edge{none, none, none, none}
		if b.features&render.Edged != 0 {
			b.detail.Narrow(spans, b.anchor.X-j.Origin, j.Top+j.Y-b.anchor.Y)
		}
	}
	for i, s := range spans {
		j.Starts[i], j.Ends[i] = s.X0, s.X1
	}
}
