package drawable

import (
	"image"
	"slices"
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable/internal/drawlist"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
	"github.com/multiplane2d/multiplane/render"
)

// unusual is the flags of the drawables that the kernel hands back.
const unusual = skipped | crisp | antialiased | recolored | isGroup | hasShape | hasMaterial

// placeWide places the members from first to end with the vector kernel, and returns those that it hands back.
func (w *placeWorker) placeWide(first, end int) []uint32 {
	job := &w.job
	if job.Members == nil {
		w.describeJob()
	}
	job.First, job.End, job.Listed = int64(first), int64(end), 0
	wide.PlaceSprites(job)
	return w.rest[:job.Listed]
}

func start[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// describeJob tells the kernel about the group in hand.
func (w *placeWorker) describeJob() {
	job, table := &w.job, w.model.resources.imageTable()
	keys, keysChanged := w.order.Arrays()
	summaries, placements, styles := w.model.slots.arrays()
	bits := func(flags slotFlags) uint64 { return uint64(flags) << wide.FlagsBit }
	job.Frame = wideFrame(table, w.quads, w.repaint)
	job.Scope = wideScope(w.scope, &w.scope.space, w.scope.clip)
	job.Sprites = wide.Sprites{
		Members: start(w.members), Keys: start(keys), KeysChanged: start(keysChanged),
		Summaries: start(summaries), Placements: start(placements), Styles: start(styles),
		Now: uint64(w.model.slots.now()), Revisit: wide.If(w.moved || table.AnyReshaped()),
		Unusual: bits(unusual), Skipped: bits(skipped), Transformed: bits(transformed), Filtered: bits(filtered),
	}
	job.Numbers, job.Workspace = start(w.rest[:]), &w.workspace
}

// wideFrame describes the images and the quads, until either is added to.
func wideFrame(table *images.Table, store *drawlist.Store, repaint bool) wide.Frame {
	entries := table.Entries()
	quads, details, versions, build := store.Arrays()
	return wide.Frame{
		Images: start(entries), ImageCount: int64(len(entries)), ImageSize: int64(unsafe.Sizeof(entries[0])),
		Quads: start(quads), Details: start(details), DetailCount: int64(len(details)), Versions: start(versions),
		Build: uint64(build), Repaint: wide.If(repaint),
	}
}

// wideScope describes a space within a scope, whose quads are cut to clip.
func wideScope(sc *scope, space *geom.Space, clip image.Rectangle) wide.Scope {
	m, area := space.M, geom.AreaOf(clip)
	return wide.Scope{
		Snap: wide.If(sc.snap), Identity: wide.If(m == geom.Identity()), Upright: wide.If(m.Upright()),
		XX: m.XX, XY: m.XY, YX: m.YX, YY: m.YY,
		NearX: space.Near.X, NearY: space.Near.Y, AtX: space.At.X, AtY: space.At.Y,
		ClipX0: area.X0, ClipY0: area.Y0, ClipX1: area.X1, ClipY1: area.Y1,
		OffsetX: int64(sc.offsetX), OffsetY: int64(sc.offsetY),
	}
}

// placeParticles lists particles from first on with the vector kernel, for as long as that
// takes them. It returns the index of the next.
func (w *walker) placeParticles(em *emitter, first int) (next int) {
	st := w.out.shape
	// A particle beyond the parts has never shown, and so has no quad.
	count := min(len(em.list), len(st.parts)) - first
	if !w.placer.hasKernel || count < wide.Lanes {
		return first
	}
	count -= count % wide.Lanes
	listed := len(st.numbers)
	st.numbers, st.quads, st.boxes = slices.Grow(st.numbers, count), slices.Grow(st.quads, count), slices.Grow(st.boxes, count)

	table := w.model.resources.imageTable()
	job := wide.Job{
		First: int64(first), End: int64(first + count), Numbers: start(st.numbers), Listed: int64(listed),
		Workspace: &w.placer.workers[0].workspace,
	}
	job.Frame = wideFrame(table, &w.quads, w.out.repaint)
	job.Scope = wideScope(em.scope, &em.space, w.out.clip)
	job.Emitter = wide.Emitter{
		Particles: start(em.list), Parts: start(st.parts), ListedQuads: start(st.quads), Boxes: start(st.boxes),
		OriginX: em.origin.X, OriginY: em.origin.Y, Paint: uint64(em.paint), Blend: uint64(em.blend), Linear: wide.If(em.linear),
	}
	if e := table.Find(em.image.handle); e != nil {
		job.Src, job.Base = e.Words()
	}
	wide.PlaceParticles(&job)

	st.numbers, st.quads, st.boxes = st.numbers[:job.Listed], st.quads[:job.Listed], st.boxes[:job.Listed]
	for _, used := range job.Uses {
		w.out.uses = w.out.uses.with(uses{render.Features(used), render.Blend(used >> wide.BlendsBit)})
	}
	w.counts.particlesPlacedWide += int(job.First) - first
	return int(job.First)
}
