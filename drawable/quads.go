package drawable

import "github.com/multiplane2d/multiplane/render"

// quadRef is a claim on an index in Frame.Quads. A quad that a build does not
// use is freed, so the claim holds only if it was renewed in the previous build.
// That makes hiding, culling and releasing all the same, and nothing to track.
type quadRef struct {
	index uint32
	stamp uint32 // the build that renewed it <<1, with the low bit set if the blitter did
}

// quadStore gives out the indices of a frame's quads.
type quadStore struct {
	frame *render.Frame
	build uint32
	// marks has build<<1 for each quad that is in use, with the low bit set if its
	// pixels must be repainted. It is 0 for a free one.
	marks []uint32
	free  []uint32
	used  int // in this build
}

func (t *quadStore) holds(ref quadRef) bool { return ref.stamp>>1 == t.build-1 }

// renew keeps ref's quad, as it is, for this build.
func (t *quadStore) renew(ref *quadRef) uint32 {
	ref.stamp = t.build << 1
	t.marks[ref.index] = t.build << 1
	t.used++
	return ref.index
}

// keep is renew for a quad that may have to be repainted all the same.
func (t *quadStore) keep(ref *quadRef, repaint bool) uint32 {
	i := t.renew(ref)
	if repaint {
		t.marks[i] |= 1
	}
	return i
}

// claim returns ref's index, or a new one, for a quad that the caller overwrites.
func (t *quadStore) claim(ref *quadRef) uint32 {
	if !t.holds(*ref) {
		ref.index = t.take()
	}
	i := ref.index
	ref.stamp, t.marks[i], t.frame.Versions[i] = t.build<<1, t.build<<1|1, t.build
	t.used++
	return i
}

func (t *quadStore) take() uint32 {
	if last := len(t.free) - 1; last >= 0 {
		i := t.free[last]
		t.free = t.free[:last]
		return i
	}
	t.marks = append(t.marks, 0)
	t.frame.Quads, t.frame.Versions = append(t.frame.Quads, render.Quad{}), append(t.frame.Versions, 0)
	return uint32(len(t.marks) - 1)
}

// store makes ref's quad q. If it already is, its version stays, and it is
// repainted only if the caller knows of another reason.
func (t *quadStore) store(ref *quadRef, q *render.Quad, d *render.Detail, repaint bool) uint32 {
	f, detailed := t.frame, q.Features&render.Detailed != 0
	if t.holds(*ref) && f.Quads[ref.index].X == q.X && f.Quads[ref.index].Y == q.Y && f.Quads[ref.index] == *q && (!detailed || f.Details[ref.index] == *d) {
		return t.keep(ref, repaint)
	}
	i := t.claim(ref)
	f.Quads[i] = *q
	if detailed {
		f.Details = grown(f.Details, int(i)+1)
		f.Details[i] = *d
	}
	return i
}

// storeCopy is store for all of an image. It goes field by field: reading a Quad
// whole just after it was put together stalls the processor.
func (t *quadStore) storeCopy(ref *quadRef, x, y int32, e *imageEntry, color render.Pixel, blend render.Blend, repaint bool) uint32 {
	if t.holds(*ref) {
		q := &t.frame.Quads[ref.index]
		if q.X == x && q.Y == y && q.Src == e.src && q.Image == e.base && q.Color == color && q.Blend == blend && q.Features == 0 {
			return t.keep(ref, repaint)
		}
	}
	i := t.claim(ref)
	q := &t.frame.Quads[i]
	q.X, q.Y, q.W, q.H = x, y, e.src.X1-e.src.X0, e.src.Y1-e.src.Y0
	q.Src, q.Image, q.Color, q.Blend, q.Features = e.src, e.base, color, blend, 0
	return i
}

// unchanged reports whether quad i was in the last frame, and looks the same in this one.
func (t *quadStore) unchanged(i uint32) bool { return t.marks[i] == t.build<<1 }

// sweep frees the quads that this build did not use.
func (t *quadStore) sweep() {
	// Downward, so that the lowest indices are taken first.
	for i := len(t.marks) - 1; len(t.marks)-len(t.free) > t.used; i-- {
		if mark := t.marks[i]; mark != 0 && mark>>1 != t.build {
			t.marks[i] = 0
			t.free = append(t.free, uint32(i))
		}
	}
	t.used = 0
}
