//go:build cgo

package opengl

import (
	"image"
	"math/bits"
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/plan"
	"github.com/multiplane2d/multiplane/render"
)

// queue is a frame as GL will draw it. It is built anew for each frame, with no
// GL call, and only what differs from the last one is sent.
type queue struct {
	jobs     []job // the screen first, so that its entries keep their place
	commands []command
	stale    []image.Rectangle
	copies   []render.Box

	// order has an entry for each box to draw: a quad, and where table has its scope.
	order table
	// table has three pairs for each scope: its offset, its clip, and whether and
	// where it has spans. The spans and the damage rectangles lie between scopes.
	table table

	// flats has, at the place of each scope in table, its batch's promise.
	flats []render.Flat

	customs    *customs
	meshes     *meshes
	pageSize   int
	planner    plan.Planner
	sieve      plan.Sieve
	boxes      []render.Box // of the entries of the job being added
	spare      []pair
	spareBoxes []render.Box
	triangle   render.Triangle
}

const scopePairs = 3

// job is the work on one pass.
type job struct {
	pass            int
	stale, commands extent
	bounds          image.Rectangle // round the stale rectangles
	fill            extent          // where table has them, if the job begins with a draw call over them
	// masked is set if entries reach between the stale rectangles, and so need the depth test.
	masked bool
	// covered is set if the background cannot show.
	covered bool
}

// command is one draw call, or the calls of a user's command.
type command struct {
	material material
	variant  variant
	entries  extent
	copies   extent // the parts of the destination that it reads
}

// extent is a part of one of the queue's lists.
type extent struct{ start, end int }

func (e extent) length() int { return e.end - e.start }

func within[T any](list []T, e extent) []T { return list[e.start:e.end] }

// reset empties the queue but for the screen's stale rectangles, which come first.
func (q *queue) reset(screenRects int) {
	q.jobs, q.commands, q.stale, q.copies = q.jobs[:0], q.commands[:0], q.stale[:screenRects], q.copies[:0]
	q.order.list, q.table.list = q.order.list[:0], q.table.list[:0]
}

// list starts a job on a pass and the stale rectangles from firstStale on. It
// returns the job's entries; finish ends it.
func (q *queue) list(f *render.Frame, pass, firstStale int) []pair {
	p, stale := &f.Passes[pass], q.stale[firstStale:]
	j := job{pass: pass, stale: extent{firstStale, len(q.stale)}, covered: hidesBackground(f, p)}
	for _, r := range stale {
		j.bounds = j.bounds.Union(r)
	}
	first, firstScope := len(q.order.list), len(q.table.list)
	q.boxes = q.boxes[:0]
	if f.Requires&render.CapCommands != 0 { // so that each is called once, and may have the depth buffer
		q.stale = append(q.stale[:firstStale], j.bounds)
		stale, j.stale.end = q.stale[firstStale:], len(q.stale)
	}
	// A mesh would be drawn once for each piece, and its triangles' places in the order would not last.
	if stale[0] == p.Bounds || f.Requires&render.CapMeshes != 0 || !q.listPieces(p, stale) {
		q.order.list, q.table.list, q.boxes = q.order.list[:first], q.table.list[:firstScope], q.boxes[:0]
		q.listWhole(p)
		j.masked = len(stale) > 1
	}
	q.jobs = append(q.jobs, j)
	return q.order.list[first:]
}

// listWhole lists every quad. While their order stays the same, the GPU has this list already.
func (q *queue) listWhole(p *render.Pass) {
	for i := range p.Batches {
		b := &p.Batches[i]
		scope := q.addScope(b, b.Clip.Intersect(p.Bounds), q.addSpans(b))
		first := len(q.order.list)
		q.order.list, q.boxes = slices.Grow(q.order.list, len(b.Quads))[:first+len(b.Quads)], append(q.boxes, b.Boxes...)
		entries := q.order.list[first:][:len(b.Quads)]
		for k, quad := range b.Quads {
			entries[k][0], entries[k][1] = int32(quad), scope
		}
	}
}

// mostPieces is the longest list of pieces worth sending, afresh in each frame, for
// a pass of n quads. A list longer than the whole order pays only if it is tiny,
// and a long one only if it spares the GPU nearly all of the pass.
func mostPieces(n int) int { return max(plan.SieveSize, min(n, 1024), n/16) }

// listPieces lists each quad once for each stale rectangle that it touches, clipped
// to that rectangle. It gives up if there are too many.
func (q *queue) listPieces(p *render.Pass, stale []image.Rectangle) bool {
	if len(stale) > plan.SieveSize {
		return false
	}
	quads := 0
	for i := range p.Batches {
		quads += len(p.Batches[i].Quads)
	}
	q.sieve.Fill(stale, p.Bounds.Max)
	for i := range p.Batches {
		if !q.cut(&p.Batches[i], stale, mostPieces(quads)) {
			return false
		}
	}
	return true
}

func (q *queue) cut(b *render.Batch, stale []image.Rectangle, most int) bool {
	var (
		scopes [plan.SieveSize]int32
		made   uint64 // which of scopes are in the table
		spans  pair
	)
	for k, box := range b.Boxes {
		for near := q.sieve.Near(box); near != 0; near &= near - 1 {
			i := bits.TrailingZeros64(near)
			piece := box.Rect().Intersect(stale[i])
			if piece.Empty() {
				continue
			}
			if len(q.boxes) == most {
				return false
			}
			if made == 0 {
				spans = q.addSpans(b)
			}
			if made&(1<<i) == 0 {
				scopes[i], made = q.addScope(b, b.Clip.Intersect(stale[i]), spans), made|1<<i
			}
			q.order.list = append(q.order.list, pair{int32(b.Quads[k]), scopes[i]})
			q.boxes = append(q.boxes, render.BoxOf(piece))
		}
	}
	return true
}

// addSpans returns 1 and the place that the span of row 0 would have, or zeros if b has none.
func (q *queue) addSpans(b *render.Batch) pair {
	if b.Rows == nil {
		return pair{}
	}
	first := len(q.table.list)
	for _, s := range b.Rows {
		q.table.list = append(q.table.list, pair{s.X0, s.X1})
	}
	return pair{1, int32(first - b.Clip.Min.Y)}
}

func (q *queue) addScope(b *render.Batch, clip image.Rectangle, spans pair) int32 {
	scope := int32(len(q.table.list))
	q.table.list = append(q.table.list, pair{b.OffsetX, b.OffsetY}, pairOf(render.BoxOf(clip)), spans)
	q.noteFlat(scope, b.Flat)
	return scope
}

func (q *queue) noteFlat(scope int32, flat render.Flat) {
	q.flats = grown(q.flats, int(scope)+1)
	q.flats[scope] = flat
}

// finish turns the entries of the last job, which between them have usage u, into commands.
func (q *queue) finish(f *render.Frame, u usage) {
	j := &q.jobs[len(q.jobs)-1]
	p := &f.Passes[j.pass]
	first := len(q.order.list) - len(q.boxes)

	// Over an opaque destination, multiplying adds nothing of the source.
	shared := weightedModes
	if (j.covered || p.Background.Alpha() == 255) && u.modes&piercingModes == 0 && f.Requires&render.CapCommands == 0 {
		shared |= 1 << render.Multiply
	}
	meshed := u.features&render.Meshed != 0
	if meshed && u.modes&^shared != 0 {
		q.splitReaders(f, first, shared)
	}
	entries := extent{first, len(q.order.list)}
	j.commands.start = len(q.commands)
	switch {
	case len(q.boxes) == 0:
	case u.modes&^shared == 0 && u.features&render.Custom == 0 && len(f.Quads) <= q.pageSize:
		u.spans = slices.ContainsFunc(p.Batches, func(b render.Batch) bool { return b.Rows != nil })
		q.commands = append(q.commands, command{variant: u.variant(weighted), entries: entries})
	default:
		q.regroup(f, p, entries, shared)
	}
	if j.commands.end = len(q.commands); meshed {
		q.spreadMeshes(f, first, within(q.commands, j.commands))
	}
	// These come last, since their number changes from frame to frame.
	if stale := within(q.stale, j.stale); len(stale) > 1 && (j.masked || !j.covered) {
		j.fill = extent{len(q.table.list), len(q.table.list) + len(stale)}
		for _, r := range stale {
			q.table.list = append(q.table.list, pairOf(render.BoxOf(r)))
		}
	}
}

// regroup makes a command of each run of one material, in the order that the planner finds.
func (q *queue) regroup(f *render.Frame, p *render.Pass, entries extent, shared modes) {
	list := within(q.order.list, entries)
	q.planner.Start(p.Bounds)
	pages := ceilDiv(len(f.Quads), q.pageSize)
	for k, e := range list {
		i := q.quadOf(e)
		m := material{blendingOf(f.Quads[i].Blend, shared), int(i) / q.pageSize, q.customs.of(f, i)}
		if q.customs.drawers[m.drawer].command != nil {
			m.blending = weighted
		}
		q.planner.Add(q.boxes[k], m.planned(pages), q.flats[e[1]])
	}
	order, runs := q.planner.Finish()
	q.spare = append(q.spare[:0], list...)
	for k, from := range order {
		list[k] = q.spare[from]
	}

	for _, run := range runs {
		var u usage
		for _, e := range list[run.Start:run.End] {
			u = u.with(&f.Quads[q.quadOf(e)])
			u.spans = u.spans || q.table.list[e[1]+2][0] != 0
		}
		m := materialOf(run.Material, pages)
		c := command{material: m, variant: u.variant(m.blending), entries: extent{entries.start + run.Start, entries.start + run.End}}
		if m.blending == computed {
			c.copies = q.addCopies(order[run.Start:run.End])
		}
		q.commands = append(q.commands, c)
	}
}

// copyCost is what one more copy costs, in pixels copied.
const copyCost = 128 * 128

// addCopies lists the parts of the destination under some entries: one box round
// them all, unless they are few and far apart.
func (q *queue) addCopies(entries []uint32) extent {
	first, apart := len(q.copies), 0
	var all image.Rectangle
	for _, k := range entries {
		box := q.boxes[k].Rect()
		q.copies, all, apart = append(q.copies, q.boxes[k]), all.Union(box), apart+area(box)+copyCost
	}
	if area(all)+copyCost <= apart {
		q.copies = append(q.copies[:first], render.BoxOf(all))
	}
	return extent{first, len(q.copies)}
}

func (q *queue) release() {
	q.order.sheet.release()
	q.table.sheet.release()
}
