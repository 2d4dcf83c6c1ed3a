package images

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// NewVersion returns a number that the table has not given out before.
func (t *Table) NewVersion() uint64 {
	t.version++
	return t.version
}

// AddPicture returns the slot of a new image whose pixels are those of a composed pass.
// It has no size here, since only the quad that shows the pass refers to it.
func (t *Table) AddPicture() uint32 {
	if t.picture == nil {
		t.picture = &bitmap{internal: true}
	}
	return t.add(t.picture).Slot()
}

// Publish brings a frame's images up to date with the edits since the last one, and
// passes those of each image to changed.
func (t *Table) Publish(f *render.Frame, changed func(slot uint32, patches []image.Rectangle)) {
	f.Images = grow.To(f.Images, len(t.entries))
	for _, slot := range t.edited {
		e := &t.entries[slot]
		b := e.bitmap
		// A slot that changed hands is listed twice, and its bitmap is queued only the first time.
		if b != nil && b != t.picture && !b.queued {
			continue
		}
		if b != nil {
			b.queued = false
		}
		if b == nil || b == t.picture || e.isTarget {
			// A target gets its version when its pass is published.
			f.Images[slot] = render.Image{}
			f.Releases++
			continue
		}
		b.lag, b.changed = b.changed, b.lag[:0]
		b.inFrame = true
		old := f.Images[slot]
		f.Images[slot] = render.Image{
			Pix: b.pix, Width: b.size.X, Height: b.size.Y, Opaque: b.opaque,
			Version: t.NewVersion(), Changed: b.lag.bounds(), Patches: b.lag,
		}
		if old.Pix != nil && old.Width == b.size.X && old.Height == b.size.Y {
			f.Images[slot].Since = old.Version
		}
		changed(slot, b.lag)
	}
	t.edited = grow.Emptied(t.edited)

	for _, slot := range t.reshaped {
		t.entries[slot].reshaped = false
	}
	t.reshaped = grow.Emptied(t.reshaped)
	t.trimResamplings()
}
