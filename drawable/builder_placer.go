package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/drawable/internal/zorder"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/crew"
)

// placer brings the quads of a group's ordinary sprites up to date: those with no material
// and no render target. Each depends on nothing but its own slot and its image, so they are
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
	aimed    bool // The resolver has the scope of the group in hand.
	quad     render.Quad
	detail   render.Detail

	job  wide.Job
	rest [membersInJob]uint32

	reordered bool
	// These count the sprites that it placed by a short way, and by the resolver.
	copied, resolved int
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
		p.counts.spritesPlaced += w.resolved + w.copied
		w.aimed, w.reordered, w.copied, w.resolved = false, false, 0, 0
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

// place places the members from first to end, one at a time.
func (w *placeWorker) place(first, end int) {
	slots, table, sc := &w.model.slots, w.model.resources.imageTable(), w.scope
	now, revisit := slots.now(), w.moved || table.AnyReshaped()
	copying := sc.space.M == geom.Identity() && sc.factor == render.White

	members := w.members[:end]
	for i := first; i < len(members); i++ {
		m := &members[i]
		sum := slots.summary(m.slot)
		changed := sum.changed == now
		if !changed && (!revisit || m.special || sum.has(skipped)) {
			continue
		}
		p := slots.placement(m.slot)
		e := table.Find(p.Image.handle)
		if changed && w.order.Update(i, p.depth(), p.Tie) {
			m.reordered, w.reordered = true, true
		}
		if !changed {
			changed = e == nil && p.Image != Image{} || e != nil && e.Reshaped()
			if !changed && !w.moved {
				continue
			}
		}
		if m.special || sum.has(skipped|antialiased|isGroup|hasShape|hasMaterial) || e == nil || e.IsTarget() || e.Empty() {
			m.special = true
			continue
		}
		rewrite := changed || w.repaint || m.shown == 0
		if !copying || sum.has(transformed|filtered|recolored) || p.Flip != 0 {
			w.placeOther(m, sum, p, e, rewrite)
			continue
		}

		// This is what the resolver does for a copy, written out to spare the calls.
		corner := p.position()
		if sc.snap {
			corner = corner.Rounded()
		}
		corner = corner.Minus(sc.space.Near).Minus(p.origin().Times(e.Extent())).Plus(sc.space.At)
		if !geom.NearScreen(corner) {
			w.placeOther(m, sum, p, e, rewrite)
			continue
		}
		w.copied++
		x, y := geom.PixelAfter(corner.X), geom.PixelAfter(corner.Y)
		size := e.Size()
		if !geom.Reaches(x, y, size.X, size.Y, &sc.clip) {
			w.hide(m)
			continue
		}
		m.box = geom.Clipped(x, y, size.X, size.Y, &sc.clip)
		q, anchorX, anchorY := w.quads.Quad(m.quad), int32(x)-sc.offsetX, int32(y)-sc.offsetY
		if !rewrite && q.X == anchorX && q.Y == anchorY {
			continue
		}
		q.X, q.Y, q.W, q.H = anchorX, anchorY, uint16(size.X), uint16(size.Y)
		q.Src, q.Image = e.Src(), e.Base()
		q.Color, q.Blend, q.Features = sum.factor, p.Blend, 0
		m.shown, m.uses = 1, uses{blends: p.Blend}
		w.quads.Touch(m.quad)
	}
}

func (w *placeWorker) hide(m *member) {
	if m.shown != 0 {
		m.shown, m.uses = 0, uses{}
		w.quads.Touch(m.quad)
	}
}

// placeOther places a sprite that is not a plain copy near the screen.
func (w *placeWorker) placeOther(m *member, sum summary, p *placement, e *images.Entry, rewrite bool) {
	sc := w.scope
	q, d := w.quads.Quad(m.quad), w.quads.Detail(m.quad)
	paint := sc.paint(sum.factor)
	if paint == 0 {
		m.special = true
		return
	}
	// The frame may have no room for its detail yet, and only the walker can make some.
	roomless := d == nil
	direct := rewrite && !roomless
	if !direct {
		// It may come out as it was, and must then keep its version.
		q, d = &w.quad, &w.detail
	}
	if !w.aimed {
		w.resolver.aim(sc, sc.clip, nil)
		w.aimed = true
	}

	var made, settled bool
	if p.Flip != 0 && !sum.has(transformed|filtered|recolored) && sc.space.M == geom.Identity() {
		position := p.position()
		if sc.snap {
			position = position.Rounded()
		}
		made, settled = w.resolver.mirrored(q, d, p, position.Minus(sc.space.Near), e, paint)
	}
	if settled {
		w.copied++
	} else {
		w.resolved++
		made, m.special = w.resolver.sprite(q, d, m.slot, e, paint)
	}
	if !made {
		w.hide(m)
		return
	}

	if roomless && q.Features&render.Detailed != 0 {
		m.special = true
		return
	}
	m.shown, m.uses = 1, uses{q.Features, q.Blend}
	m.box = geom.Clipped(int(q.X+sc.offsetX), int(q.Y+sc.offsetY), int(q.W), int(q.H), &sc.clip)
	if direct {
		w.quads.Touch(m.quad)
	} else {
		w.quads.Put(m.quad, q, d, rewrite)
	}
}
