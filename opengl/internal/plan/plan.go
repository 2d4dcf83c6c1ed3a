// Package plan groups draws into as few runs of one material as it can without
// changing a pixel: two draws that overlap always keep their order.
//
// A grid remembers, for each pixel, the last run that draws there. A draw joins
// the earliest run of its material that is not before any of those under it. Draws
// that come with a promise, a [render.Flat], are taken at their word and need no grid.
package plan

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Material is the state that the draws of a run share.
type Material struct {
	// ID tells materials apart. It indexes a slice, so keep it small.
	ID uint32
	// Exclusive draws share a run only if they do not overlap.
	Exclusive bool
}

// Run is the draws from Start up to End of an order.
type Run struct {
	Material   Material
	Start, End int
}

// Planner keeps its memory from one plan to the next. The zero value is ready.
type Planner struct {
	// KeepOrder joins only draws that follow each other.
	KeepOrder bool

	grid   grid
	wall   int     // the last run with a draw that is too large for the grid
	runs   []Run   // until Finish, End counts the draws
	runsOf [][]int // by material
	joined []int32 // by draw
	order  []uint32

	// flat is the last draw's promise. While its set lasts, each member starts from run
	// base, and the one in hand has come as far as run reached.
	flat          render.Flat
	base, reached int
}

// Start begins a plan for draws that lie in bounds.
func (p *Planner) Start(bounds image.Rectangle) {
	p.grid.reset(bounds, len(p.runs))
	for _, run := range p.runs {
		p.runsOf[run.Material.ID] = p.runsOf[run.Material.ID][:0]
	}
	p.wall, p.runs, p.joined, p.flat = -1, p.runs[:0], p.joined[:0], render.Flat{}
}

// Add appends a draw whose box is not empty.
func (p *Planner) Add(box render.Box, m Material, flat render.Flat) {
	last := len(p.runs) - 1
	if flat.Set != p.flat.Set && !p.KeepOrder { // the grid knows nothing of a set, so nothing moves into or out of one
		p.wall, p.base, p.flat = last, last, render.Flat{Set: flat.Set}
		p.reached = last
	}
	if p.flat.Set != 0 {
		p.addFlat(m, flat)
		return
	}
	// In a kept order, only an exclusive run cares what lies in it.
	area, tracked := p.grid.areaOf(box)
	tracked = tracked && (m.Exclusive || !p.KeepOrder)

	earliest := last
	if tracked {
		earliest = max(p.wall, p.grid.top(area))
	}
	if m.Exclusive {
		earliest++
	}
	if p.KeepOrder {
		earliest = max(earliest, last)
	}
	if run := p.join(earliest, m); tracked {
		p.grid.cover(area, run)
	} else {
		p.wall = run
	}
}

// addFlat keeps the order inside each member of a set, and looks at no box.
func (p *Planner) addFlat(m Material, flat render.Flat) {
	if flat != p.flat {
		p.flat, p.reached = flat, p.base
	}
	if m.Exclusive {
		p.reached++
	}
	p.reached = p.join(p.reached, m)
}

func (p *Planner) join(earliest int, m Material) int {
	run := p.runFrom(earliest, m)
	p.runs[run].End++
	p.joined = append(p.joined, int32(run))
	return run
}

// runFrom returns the first run of m from earliest on, which may be a new one.
func (p *Planner) runFrom(earliest int, m Material) int {
	for int(m.ID) >= len(p.runsOf) {
		p.runsOf = append(p.runsOf, nil)
	}
	own := p.runsOf[m.ID]
	if i, _ := slices.BinarySearch(own, earliest); i < len(own) {
		return own[i]
	}
	p.runsOf[m.ID] = append(own, len(p.runs))
	p.runs = append(p.runs, Run{Material: m})
	return len(p.runs) - 1
}

// Finish returns the draws, numbered as they were added, in their new order, and
// the runs of that order. Both last until the next Start.
func (p *Planner) Finish() (order []uint32, runs []Run) {
	start := 0
	for i := range p.runs {
		run := &p.runs[i]
		run.Start, run.End, start = start, start, start+run.End
	}
	p.order = slices.Grow(p.order[:0], start)[:start]
	for draw, i := range p.joined {
		p.order[p.runs[i].End] = uint32(draw)
		p.runs[i].End++
	}
	return p.order, p.runs
}
