package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/drawable/internal/zorder"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/crew"
)

// placer brings the quads of a group's ordinary sprites and rectangles up to date: those with no
// material and no render target. Each depends on nothing but its own slot and its image, so they are
// taken in the order of memory and not of depth, and on several threads if there are many.
// Whatever else has changed is marked as special, and left to the walker.
type placer struct {
	model  *model
	quads  *drawlist.Store
	tuning *tuning
	counts *shortcuts

	hasKernel   bool
	threads     int
	crew        *crew.Crew // nil until it is needed
	workers     []*placeWorker
	wasParallel bool // in the last build

	// This is the group in hand.
	members        []member
	order          *zorder.Order
	scope          *scope
	moved, repaint bool
}

// placeWorker is one thread's part of a placer.
type placeWorker struct {
	*placer
	resolver resolver
	aimed    bool         // The resolver has the scope of the group in hand.
	batch    *spriteBatch // the resolver's
	targets  [batchSize]jobTarget

	job       wide.Job
	workspace wide.Workspace
	rest      [membersInJob]uint32

	reordered bool
	// These count the sprites that it placed as copies and as jobs, and the jobs that needed no resolving.
	copied, resolved, batched int
}

const (
	// membersInJob is enough to hide the cost of taking a job, and few enough to share work evenly.
	membersInJob = 256
	// In the time that Go takes for a turned sprite, it places copiesPerTurned by a short way.
	// The kernel places as many turned ones, or wideCopiesPerTurned copies.
	copiesPerTurned, wideCopiesPerTurned = 8, 32
)

func (p *placer) init(m *model, quads *drawlist.Store, t *tuning, counts *shortcuts, threads int) {
	p.model, p.quads, p.tuning, p.counts, p.threads = m, quads, t, counts, threads
	p.hasKernel = wide.Available() && !t.portable
	p.addWorkers(1)
}

func (p *placer) addWorkers(count int) {
	for len(p.workers) < count {
		w := &placeWorker{placer: p}
		w.resolver.init(p.model, false, false)
		w.batch = w.resolver.spriteBatch()
		p.workers = append(p.workers, w)
	}
}

// start lets the other threads wake while the build gets under way, if the last build used them.
func (p *placer) start() {
	if p.wasParallel {
		p.crew.Wake(p.crew.Threads())
	}
	p.wasParallel = false
}

// finish leaves the cores to the renderer.
func (p *placer) finish() {
	if p.crew != nil {
		p.crew.Rest()
	}
}

// place updates the members of a group, and reports whether any has a new place in the order.
// With moved, the scope differs from the last build's. With repaint, every quad must count as changed.
func (p *placer) place(st *groupState, sc *scope, moved, repaint bool) (reordered bool) {
	p.members, p.order, p.scope, p.moved, p.repaint = st.members, &st.order, sc, moved, repaint
	workers := p.workers[:1]
	if st.work >= p.tuning.parallelWork && p.threads != 1 {
		workers = p.placeInParallel()
	} else {
		workers[0].placeAll(0, len(st.members))
	}
	st.work = 0
	for _, w := range workers {
		reordered = reordered || w.reordered || w.job.Reordered != 0
		st.work += w.resolved + w.copied/copiesPerTurned + int(w.job.Placed/wideCopiesPerTurned+w.job.Transforms/copiesPerTurned)
		p.counts.spritesPlacedWide += int(w.job.Placed)
		p.counts.spritesInBatches += w.batched
		p.counts.spritesPlaced += w.resolved + w.copied
		w.aimed, w.reordered, w.copied, w.resolved, w.batched = false, false, 0, 0, 0
		if w.job.Members != nil {
			w.job = wide.Job{}
		}
	}
	p.members, p.order = nil, nil
	return reordered
}

func (p *placer) placeInParallel() []*placeWorker {
	if p.crew == nil {
		p.crew = crew.New(p.threads)
		p.addWorkers(p.crew.Threads())
	}
	p.wasParallel = true
	p.counts.parallelRuns++
	size := p.jobSize()
	p.crew.Run(p, (len(p.members)+size-1)/size, p.crew.Threads())
	return p.workers
}

func (p *placer) jobSize() int { return min(membersInJob, p.tuning.parallelWork) }

// Do places one stretch of the members.
func (p *placer) Do(job, thread int) {
	first := job * p.jobSize()
	p.workers[thread].placeAll(first, min(first+p.jobSize(), len(p.members)))
}

// placeAll places the members from first to end. The vector kernel takes most kinds of sprite,
// or else a loop in Go takes the plain copies, and each lists the rest.
func (w *placeWorker) placeAll(first, end int) {
	for first < end {
		count := min(end-first, len(w.rest))
		if w.hasKernel && w.scope.factor == render.White && count >= wide.Lanes {
			count -= count % wide.Lanes
			w.placeRest(w.placeWide(first, first+count))
		} else {
			w.placeRest(w.placeCopies(first, first+count))
		}
		first += count
	}
}

func (w *placeWorker) aimResolver() {
	if !w.aimed {
		w.resolver.aim(w.scope, w.scope.clip, nil)
		w.aimed = true
	}
}

func (m *member) show(q *render.Quad, sc *scope) {
	m.shown, m.uses = 1, uses{q.Features, q.Blend}
	m.box = geom.Clipped(int(q.X+sc.offsetX), int(q.Y+sc.offsetY), int(q.W), int(q.H), &sc.clip)
}

func (w *placeWorker) hide(m *member) {
	if m.shown != 0 {
		m.shown, m.uses = 0, uses{}
		w.quads.Touch(m.quad)
	}
}
