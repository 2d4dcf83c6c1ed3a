package drawable

import (
	"image"
	"slices"
)

// smallestRepeat is the least size, in pixels, of the quads of a [Repeat].
const smallestRepeat = 64

// tiledCopy returns the slot to repeat in place of slot i's: that one, or if it
// is small a copy of it repeated several times.
func (t *imageTable) tiledCopy(i uint32) uint32 {
	e := t.entries[i]
	size := e.size()
	if e.isTarget || min(size.X, size.Y) >= smallestRepeat {
		return i
	}
	if e.tiled == 0 {
		from := t.entries[e.base].bitmap
		e.tiled = t.add(&bitmap{internal: true}).slot
		t.entries[i].tiled, from.tiled = e.tiled, append(from.tiled, i)
		enough := func(n int) int { return (smallestRepeat + n - 1) / n * n }
		t.resize(e.tiled, image.Pt(enough(size.X), enough(size.Y)), nil)
		t.retile(i, e.src.Rect())
	}
	return e.tiled
}

// retile copies the part r of slot i's bitmap to each place where its tiled copy shows it.
func (t *imageTable) retile(i uint32, r image.Rectangle) {
	e := &t.entries[i]
	if r = r.Intersect(e.src.Rect()); r.Empty() {
		return
	}
	from, period, at := t.entries[e.base].bitmap, e.size(), r.Min.Sub(e.src.Rect().Min)
	to := t.edit(e.tiled, t.entries[e.tiled].src.Rect())
	to.opaque = from.opaque
	for top := at.Y; top < to.size.Y; top += period.Y {
		for y := range r.Dy() {
			for x := at.X; x < to.size.X; x += period.X {
				copy(to.pix[(top+y)*to.size.X+x:], from.row(r, y))
			}
		}
	}
}

func (t *imageTable) untile(i uint32) {
	if e := &t.entries[i]; e.tiled != 0 {
		from := t.entries[e.base].bitmap
		from.tiled = slices.DeleteFunc(from.tiled, func(slot uint32) bool { return slot == i })
		t.release(e.tiled)
		e.tiled, t.reshaped = 0, true
	}
}
