package drawable

import (
	"fmt"
	"image"
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// Image names pixels that a system holds. Like an [ID], it stays stale for ever
// once released. The zero Image is none: a drawable with it draws nothing.
type Image struct{ slot, gen uint32 }

func (h Image) String() string { return handle(h).describe("image") }

func (s *System) entry(h Image) (*imageEntry, error) {
	if e := s.images.find(h); e != nil {
		return e, nil
	}
	return nil, staleImage(h)
}

func staleImage(h Image) error { return fmt.Errorf("%v: %w", h, ErrStale) }

func checkedBounds(img image.Image) (image.Rectangle, error) {
	if img == nil {
		return image.Rectangle{}, fmt.Errorf("%w image: nil", ErrInvalid)
	}
	r := img.Bounds()
	if r.Empty() {
		return image.Rectangle{}, nil
	}
	side := func(n int) int { return int(min(uint(n), math.MaxInt)) } // the subtraction may have wrapped
	return r, render.CheckImageSize(side(r.Dx()), side(r.Dy()))
}

// AddImage copies img into the system. Whatever its bounds were, its top left
// pixel is (0, 0) from now on.
func (s *System) AddImage(img image.Image) (Image, error) {
	r, err := checkedBounds(img)
	if err != nil {
		return Image{}, err
	}
	h := s.images.add(&bitmap{})
	s.images.replace(h.slot, img, r)
	return h, nil
}

// SubImage returns a handle to the part r of h, such as one cell of a sheet. It
// shares h's pixels, is never sampled outside r, and is released with them.
func (s *System) SubImage(h Image, r image.Rectangle) (Image, error) {
	e, err := s.entry(h)
	if err != nil {
		return Image{}, err
	}
	if !r.In(image.Rectangle{Max: e.size()}) {
		return Image{}, fmt.Errorf("%w sub-image %v: %v is only %dx%d", ErrInvalid, r, h, e.src.Dx(), e.src.Dy())
	}
	if r.Empty() {
		r = image.Rectangle{}
	}
	return s.images.addPart(e.base, r.Add(e.src.Rect().Min)), nil
}

// ReplaceImage gives h the pixels and the size of img, for all its users from the
// next frame. Sub-images of h keep their rectangles, cut to the new size. A
// render target becomes an ordinary image, and a sub-image gets pixels of its own.
func (s *System) ReplaceImage(h Image, img image.Image) error {
	e, err := s.entry(h)
	if err != nil {
		return err
	}
	r, err := checkedBounds(img)
	if err != nil {
		return err
	}
	s.beforeResize(e, r.Size())
	s.images.replace(h.slot, img, r)
	return nil
}

func (s *System) beforeResize(e *imageEntry, size image.Point) {
	s.changed.Store(true)
	if b := s.images.entries[e.base].bitmap; b.measured && e.size() != size {
		s.wakeUsers(e.base)
		b.measured = false
	}
}

// UpdateImage overwrites part of h with patch, whose top left corner goes to at.
// What falls outside h is left out. The cost follows the size of the patch.
func (s *System) UpdateImage(h Image, at image.Point, patch image.Image) error {
	e, err := s.entry(h)
	if err != nil {
		return err
	}
	if e.isTarget {
		return errNoPixels(h)
	}
	r, err := checkedBounds(patch)
	if err != nil {
		return err
	}
	to := image.Rectangle{Min: at, Max: at.Add(r.Size())}.Intersect(image.Rectangle{Max: e.size()})
	if !to.Empty() {
		s.changed.Store(true)
		s.images.update(e.base, to.Add(e.src.Rect().Min), patch, to.Sub(at).Add(r.Min))
	}
	return nil
}

func errNoPixels(h Image) error {
	return fmt.Errorf("%w use of %v: a render target has no pixels of its own until a Snapshot", ErrInvalid, h)
}

// ReleaseImage frees h and its sub-images. Frames skip the drawables that still
// show them, and list them in [System.Faults].
func (s *System) ReleaseImage(h Image) error {
	if _, err := s.entry(h); err != nil {
		return err
	}
	s.changed.Store(true)
	s.images.release(h.slot)
	return nil
}

// ImageInfo describes an image.
type ImageInfo struct {
	Width, Height int
	// Whole is the image whose pixels this one shows, and Rect the part of it. For
	// anything but a sub-image they are the image itself and all of it.
	Whole Image
	Rect  image.Rectangle
}

// ImageInfo describes h.
func (s *System) ImageInfo(h Image) (ImageInfo, error) {
	e, err := s.entry(h)
	if err != nil {
		return ImageInfo{}, err
	}
	return ImageInfo{e.src.Dx(), e.src.Dy(), Image{e.base, s.images.gens[e.base]}, e.src.Rect()}, nil
}

// Pixels returns a copy of h.
func (s *System) Pixels(h Image) (*image.RGBA, error) {
	e, err := s.entry(h)
	if err != nil {
		return nil, err
	}
	if e.isTarget {
		return nil, errNoPixels(h)
	}
	b := s.images.entries[e.base].bitmap
	out := image.NewRGBA(image.Rectangle{Max: e.size()})
	for y := range e.src.Dy() {
		copy(out.Pix[y*out.Stride:], render.Bytes(b.row(e.src.Rect(), y)))
	}
	return out, nil
}

// Images returns the live images, sub-images and render targets.
func (s *System) Images() []Image {
	var all []Image
	for i := uint32(1); int(i) < len(s.images.entries); i++ {
		if b := s.images.entries[i].bitmap; s.images.inUse(i) && (b == nil || !b.internal) {
			all = append(all, Image{i, s.images.gens[i]})
		}
	}
	return all
}
