package batch

import (
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// records keeps a frame's quads and details on the GPU, byte for byte, under their indices.
type records struct {
	versions []uint32 // of those that were sent
	quads    mirror[render.Quad]
	details  mirror[render.Detail]
}

func newRecords() records {
	return records{quads: newMirror[render.Quad](shaders.Quads), details: newMirror[render.Detail](shaders.Details)}
}

// start notes which of the records that the GPU has are changed in f. A quad that changed lies in
// the damage, so there is no need to ask which of them are to be drawn.
func (r *records) start(f *render.Frame) {
	r.versions = r.versions[:min(len(r.versions), len(f.Quads))]
	known, now := r.versions, f.Versions
	for at := 0; at < len(known); {
		start := at + countUnchanged(known[at:], now[at:])
		at = start + countChanged(known[start:], now[start:])
		copy(known[start:at], now[start:at])
		r.mark(f, start, at)
	}
}

// want adds the records before the given index. Later ones, which a burst may have left, take no memory.
func (r *records) want(f *render.Frame, end int) {
	if known := len(r.versions); end > known {
		r.mark(f, known, end)
		r.versions = append(r.versions, f.Versions[known:end]...)
	}
}

// wanted returns the quads that have been wanted, in this frame or before.
func (r *records) wanted(f *render.Frame) []render.Quad { return f.Quads[:len(r.versions)] }

// send returns the number of bytes sent.
func (r *records) send(g *gpu, f *render.Frame) int {
	end := len(r.versions)
	return r.quads.send(g, f.Quads[:end]) + r.details.send(g, f.Details[:min(end, len(f.Details))])
}

// mostlyUnused reports whether the GPU has room for many records, and f draws only the first few.
func (r *records) mostlyUnused(f *render.Frame) bool {
	const few = 1 << 10
	quarter := uint32(r.quads.held / 4)
	if quarter < few {
		return false
	}
	for i := range f.Passes {
		for _, b := range f.Passes[i].Batches {
			if slices.ContainsFunc(b.Quads, func(quad uint32) bool { return quad >= quarter }) {
				return false
			}
		}
	}
	return true
}

// mark notes that some quads have changed, and with them the details of those that have any.
func (r *records) mark(f *render.Frame, start, end int) {
	r.quads.mark(start, end)
	quads := f.Quads[:min(end, len(f.Details))]
	detailed := func(i int) bool { return i < len(quads) && quads[i].Features&render.Detailed != 0 }
	for i := start; i < len(quads); i++ {
		if !detailed(i) {
			continue
		}
		first := i
		for detailed(i + leap) {
			i += leap
		}
		for detailed(i) {
			i++
		}
		r.details.mark(first, i)
	}
}

// leap is how far apart two changed records may be for those between to be sent unseen. A mirror
// would join changes that dense anyway. So a crowd that all moves is not looked at one by one.
const leap = denseShare

// countChanged returns the length of the stretch to send, at the start of two lists of versions.
func countChanged(known, now []uint32) (n int) {
	changed := func(i int) bool { return i < len(known) && known[i] != now[i] }
	for changed(n + leap) {
		n += leap
	}
	for changed(n) {
		n++
	}
	return n
}

// countUnchanged returns how many versions at the start of two lists are equal.
func countUnchanged(known, now []uint32) (n int) {
	const step = 64
	for n+step <= len(known) && known[n] == now[n] && equal(known[n:n+step], now[n:n+step]) {
		n += step
	}
	for n < len(known) && known[n] == now[n] {
		n++
	}
	return n
}
