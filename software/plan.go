package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// plan is the stale part of one pass, cut into bands. Planners and painters only read it.
type plan struct {
	frame  *render.Frame
	images render.ImageSource
	pass   *render.Pass
	part   passPart
	dst    *surface
	origin image.Point // of the surface, in the pass's plane

	stale       []image.Rectangle // on the surface
	stalePixels int
	partial     bool // some of the surface is not stale

	bands     []band
	bandOfRow []uint16
	busy      []int // the bands with something stale
	reach     int   // the pixels between the bands' left and right ends
}

// band is some whole rows of a surface. No two threads share one.
type band struct {
	top, bottom uint16
	left, right uint16 // round what is stale in it
}

func (b *band) touches(box render.Box) bool {
	return box.X0 < b.right && box.X1 > b.left && box.Y0 < b.bottom && box.Y1 > b.top
}

// begin takes the stale areas in the pass's plane.
func (p *plan) begin(f *render.Frame, pass *render.Pass, dst *surface, stale []image.Rectangle, part passPart) {
	p.frame, p.pass, p.part, p.dst, p.origin = f, pass, part, dst, pass.Bounds.Min
	p.stale = p.stale[:0]
	for _, area := range stale {
		p.stale = append(p.stale, area.Sub(p.origin))
	}
	p.stalePixels = pixelsIn(stale...)
	p.partial = p.stalePixels < pixelsIn(pass.Bounds)
}

// end lets go of the frame.
func (p *plan) end() { p.frame, p.pass, p.dst = nil, nil, nil }

// cutIntoBands makes enough for so many threads to share.
func (p *plan) cutIntoBands(t *tuning, threads int) {
	var all image.Rectangle
	for _, area := range p.stale {
		all = all.Union(area)
	}
	tallest := min(max(t.bandBytes/(4*all.Dx()), t.shortestBand), kernel.MaxRows)
	count := (all.Dy() + tallest - 1) / tallest
	if threads > 1 {
		evenly := (count + threads - 1) / threads * threads
		count = max(evenly, min(threads*t.bandsPerThread, all.Dy()/(2*t.shortestBand)))
	}
	count = min(count, all.Dy())

	// The rows above and below the stale ones count as part of the first and the last band.
	p.bands, p.bandOfRow = p.bands[:0], grown(p.bandOfRow, p.dst.size.Y)
	row := 0
	for i := range count {
		top, bottom := all.Min.Y+i*all.Dy()/count, all.Min.Y+(i+1)*all.Dy()/count
		p.bands = append(p.bands, band{top: uint16(top), bottom: uint16(bottom), left: uint16(all.Max.X)})
		fill(p.bandOfRow[row:bottom], uint16(i))
		row = bottom
	}
	fill(p.bandOfRow[row:p.dst.size.Y], uint16(count-1))

	for _, area := range p.stale {
		for i := p.bandOfRow[area.Min.Y]; i <= p.bandOfRow[area.Max.Y-1]; i++ {
			b := &p.bands[i]
			b.left, b.right = min(b.left, uint16(area.Min.X)), max(b.right, uint16(area.Max.X))
		}
	}
	p.busy, p.reach = p.busy[:0], 0
	for i, b := range p.bands {
		if b.left < b.right {
			p.busy = append(p.busy, i)
			p.reach += int(b.bottom-b.top) * int(b.right-b.left)
		}
	}
}

// busyBand returns the band for a job. The crew takes jobs from both ends, so the second half is
// turned round. Otherwise the two sides would meet on neighbouring bands, where the
// upper one's processor prefetches rows that the lower one is painting, and halves its speed.
func (p *plan) busyBand(job int) int {
	half := len(p.busy) / 2
	if job < half {
		return p.busy[job]
	}
	return p.busy[len(p.busy)-1-(job-half)]
}

// touches reports whether a box on the surface may have stale pixels.
func (p *plan) touches(box render.Box) bool {
	for i, last := p.bandOfRow[box.Y0], p.bandOfRow[box.Y1-1]; i <= last; i++ {
		if p.bands[i].touches(box) {
			return true
		}
	}
	return false
}

func fill[T any](s []T, value T) {
	if len(s) == 0 {
		return
	}
	s[0] = value
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}
