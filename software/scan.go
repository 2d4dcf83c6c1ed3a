package software

import (
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

const wholeRun = 1<<run - 1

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

func fill(words []uint32, value uint32) {
	words[0] = value
	for done := 1; done < len(words); done *= 2 {
		copy(words[done:], words[:done])
	}
}

// scanAll lists all the item's pixels in the job's rectangle.
func (p *painter) scanAll(it *item, b *brush) {
	j := &p.job
	j.Open, j.OpenStride, j.Closing = p.allOpen[:], 0, 0
	p.scan(it, b)
}

// scan lists the item's open pixels in the job's rectangle, from job.RunAt on. It
// closes those that the item hides, if job.Closing is set. It reports false if it
// could not tell which they are, and closed none.
func (p *painter) scan(it *item, b *brush) (closed bool) {
	j := &p.job
	first, last := uint(j.X)/run, uint(j.X+j.W-1)/run
	if most := j.RunAt + int(last-first+1)*j.H + run; most > len(j.Runs) {
		j.Runs = grown(j.Runs, 2*most)
	}
	if b.outlined {
		if !b.replaces {
			j.Closing = 0
		}
		edgesSet := b.features&render.Edged != 0 && p.setEdges(b)
		if edgesSet && b.rows == nil {
			p.kernels.ScanEdges(j)
		} else {
			p.setSpans(b, edgesSet)
			p.kernels.ScanSpans(j)
		}
		return b.replaces
	}

	inside := &p.inside
	inside[uint8(first)] = wholeRun << (uint(j.X) % run) & wholeRun
	inside[uint8(last)] &= wholeRun >> (-uint(j.X+j.W) % run)
	if closed = b.src.hasPlanes() && b.features&(render.Mapped|render.Custom) == 0 && b.blend.IgnoresClear(); closed {
		planes := &b.src.planes
		x, y := p.texel(it, b)
		from := uint(x) + (first+1)*run // under the first run, counted from one run left of the image
		j.Visible, j.Solid, j.PlaneStride = planes.Visible, planes.Solid, planes.Stride
		j.PlaneAt, j.PlaneShift = int(from/run)*planes.Stride+y+j.Y, uint32(from%run)
		p.kernels.ScanPlanes(j)
	} else {
		if closed = b.replaces; !closed {
			j.Closing = 0
		}
		p.kernels.ScanRect(j)
	}
	inside[uint8(first)], inside[uint8(last)] = wholeRun, wholeRun
	return closed
}

// setEdges gives the job the quad's edges, and reports false if they do not fit its form.
func (p *painter) setEdges(b *brush) bool {
	j := &p.job
	dx, dy := int64(p.left+j.X-b.anchor.X), int64(p.top+j.Y-b.anchor.Y)
	for i, e := range &b.detail.Edges {
		const limit = 1 << 30
		first := e.C + int64(e.A)*dx + int64(e.B)*dy
		last := first + int64(e.B)*int64(j.H+run)
		if max(first, last) >= limit || min(first, last) <= -limit {
			return false
		}
		if e.A == 0 && (first < 0 || first+int64(e.B)*int64(j.H-1) < 0) { // a level edge that the box has not seen to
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
	spans := p.spans[:j.H]
	for i := range spans {
		s := render.Span{X0: int32(j.X), X1: int32(j.X + j.W)}
		if b.rows != nil {
			clip, shift := b.rows[p.top+j.Y+i-b.rowsAt.Y], int32(p.left-b.rowsAt.X)
			s = render.Span{X0: max(s.X0, clip.X0-shift), X1: min(s.X1, clip.X1-shift)}
		}
		spans[i] = s
	}
	if !edgesSet {
		none := kernel.Edge{Slope: 1, Left: kernel.Free, Right: kernel.Free}
		if j.Edges = [4]kernel.Edge{none, none, none, none}; b.features&render.Edged != 0 {
			b.detail.Narrow(spans, b.anchor.X-p.left, p.top+j.Y-b.anchor.Y)
		}
	}
	for i, s := range spans {
		j.Starts[i], j.Ends[i] = s.X0, s.X1
	}
}
