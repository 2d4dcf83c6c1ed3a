package drawable

import (
	"fmt"
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// AddImageWithPath is [System.AddImage] for a picture of a path, which must lie inside it.
// Wherever one of [Particles] would show the image at any scale but 1, a frame draws the
// path in its place, and so it stays sharp. This is how text is drawn.
//
// Particles with a material, sprites, other shapes and hit tests use the pixels.
// Changing the pixels takes the path away.
func (s *System) AddImageWithPath(img image.Image, path ImagePath) (Image, error) {
	if !geom.AllFinite(path.X, path.Y) {
		return Image{}, fmt.Errorf("%w path: its place in the image is not finite", ErrInvalid)
	}
	if err := s.model.resources.intake().accept(&path.Path); err != nil {
		return Image{}, err
	}
	h, err := s.AddImage(img)
	if err == nil {
		s.model.resources.keepImagePath(h, geom.V(path.X, path.Y))
	}
	return h, err
}

// ImagePath returns a copy of the path that h is a picture of, and false if it has none.
func (s *System) ImagePath(h Image) (ImagePath, bool) {
	p := s.model.resources.imagePath(h)
	if p == nil {
		return ImagePath{}, false
	}
	return ImagePath{Path: pathOf(&p.form.figure), X: p.origin.X, Y: p.origin.Y}, true
}
