package drawable

import (
	"unsafe"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/wide"
)

// unusual is the flags of the drawables that the kernel hands back.
const unusual = skipped | crisp | antialiased | recolored | isGroup | hasShape | hasMaterial

// placeWide places the members from first to end with the vector kernel, and returns those that it hands back.
func (w *placeWorker) placeWide(first, end int) []uint32 {
	job := &w.job
	if job.Members == nil {
		w.describeJob()
	}
	job.First, job.End, job.RestCount = int64(first), int64(end), 0
	wide.Place(job)
	return w.rest[:job.RestCount]
}

func start[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }

// describeJob tells the kernel about the group in hand.
func (w *placeWorker) describeJob() {
	table, sc := w.model.resources.imageTable(), w.scope
	keys, keysChanged := w.order.Arrays()
	summaries, placements, styles := w.model.slots.arrays()
	quads, details, versions, build := w.quads.Arrays()
	entries, m, clip := table.Entries(), sc.space.M, geom.AreaOf(sc.clip)
	w.job = wide.Job{
		Members: start(w.members), Keys: start(keys), KeysChanged: start(keysChanged),
		Summaries: start(summaries), Placements: start(placements), Styles: start(styles),
		Images: start(entries), ImageCount: int64(len(entries)), ImageSize: int64(unsafe.Sizeof(entries[0])),
		Quads: start(quads), Details: start(details), DetailCount: int64(len(details)), Versions: start(versions),
		Rest: &w.rest[0], Workspace: &w.workspace,

		Now: uint64(w.model.slots.now()), Build: uint64(build),
		Unusual: uint64(unusual), Skipped: uint64(skipped), Transformed: uint64(transformed), Filtered: uint64(filtered),
		Revisit: wide.If(w.moved || table.AnyReshaped()), Repaint: wide.If(w.repaint),

		Snap: wide.If(sc.snap), Identity: wide.If(m == geom.Identity()), Upright: wide.If(m.Upright()),
		XX: m.XX, XY: m.XY, YX: m.YX, YY: m.YY,
		NearX: sc.space.Near.X, NearY: sc.space.Near.Y, AtX: sc.space.At.X, AtY: sc.space.At.Y,
		ClipX0: clip.X0, ClipY0: clip.Y0, ClipX1: clip.X1, ClipY1: clip.Y1,
		OffsetX: int64(sc.offsetX), OffsetY: int64(sc.offsetY),
	}
}
