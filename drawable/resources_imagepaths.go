package drawable

import (
	"hash/maphash"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

// imagePath is an [ImagePath] as the system keeps it.
type imagePath struct {
	image  Image
	form   pathForm
	origin geom.Vec
}

// imagePath returns the path that h is a picture of, or nil.
func (r *resources) imagePath(h Image) *imagePath {
	slot := h.handle.Slot()
	if uint(slot) >= uint(len(r.imagePaths)) || r.imagePaths[slot] == nil || r.imagePaths[slot].image != h {
		return nil
	}
	return r.imagePaths[slot]
}

// keepImagePath gives a new image the path that the intake last accepted.
func (r *resources) keepImagePath(h Image, origin geom.Vec) {
	p := &imagePath{image: h, origin: origin}
	r.pathIntake.assignTo(&p.form)
	// Culling goes by the image, so the path may not reach past it. One that is cut is painted
	// otherwise than the same path whole, and must not share its tiles.
	inside := p.form.bounds.Intersect(geom.Sized(r.image(h).Extent()).Moved(origin.Scaled(-1)))
	if !p.form.bounds.Empty() && inside != p.form.bounds {
		p.form.bounds = inside
		p.form.digest[0] ^= maphash.Comparable(r.pathIntake.seeds[0], inside)
	}
	slot := int(h.handle.Slot())
	r.imagePaths = grow.To(r.imagePaths, slot+1)
	r.imagePaths[slot] = p
	r.image(h).MarkAsPath()
}

// dropImagePath forgets the path of an image whose pixels are about to change.
func (r *resources) dropImagePath(h Image) {
	if r.imagePath(h) != nil {
		r.imagePaths[h.handle.Slot()] = nil
	}
}
