package drawable

import (
	"fmt"
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/render"
)

func checkedBounds(img image.Image) (image.Rectangle, error) {
	if isNil(img) {
		return image.Rectangle{}, fmt.Errorf("%w image: nil", ErrInvalid)
	}
	r := img.Bounds()
	if r.Empty() {
		return image.Rectangle{}, nil
	}
	side := func(n int) int { return int(min(uint(n), math.MaxInt)) } // the subtraction may have wrapped
	return r, render.CheckImageSize(side(r.Dx()), side(r.Dy()))
}

func (s *System) images() *images.Table { return s.model.resources.imageTable() }

// AddImage copies img into the system. Whatever its bounds were, its top left
// pixel is (0, 0) from now on.
func (s *System) AddImage(img image.Image) (Image, error) {
	r, err := checkedBounds(img)
	if err != nil {
		return Image{}, err
	}
	if s.images().Full() {
		return Image{}, tooMany("images")
	}
	h := s.images().Add()
	s.images().Replace(h.Slot(), img, r)
	return Image{h}, nil
}

// SubImage returns a handle to the part r of h, such as one cell of a sheet. It shares h's
// pixels, follows h when that is replaced, is never sampled outside r, and is released with h.
func (s *System) SubImage(h Image, r image.Rectangle) (Image, error) {
	e, err := s.model.resources.liveImage(h)
	if err != nil {
		return Image{}, err
	}
	if size := e.Size(); !r.In(image.Rectangle{Max: size}) {
		return Image{}, fmt.Errorf("%w sub-image %v: %v is only %dx%d", ErrInvalid, r, h, size.X, size.Y)
	}
	if s.images().Full() {
		return Image{}, tooMany("images")
	}
	if r.Empty() {
		r = image.Rectangle{}
	}
	return Image{s.images().AddPart(h.handle.Slot(), r)}, nil
}

// ReplaceImage gives h the pixels and the size of img, for all its users from the
// next frame. Sub-images of h keep their rectangles, cut to the new size. A
// render target becomes an ordinary image, and a sub-image gets pixels of its own.
func (s *System) ReplaceImage(h Image, img image.Image) error {
	if _, err := s.model.resources.liveImage(h); err != nil {
		return err
	}
	r, err := checkedBounds(img)
	if err != nil {
		return err
	}
	s.model.resources.dropTarget(h.handle.Slot())
	s.model.resources.dropImagePath(h)
	s.images().Replace(h.handle.Slot(), img, r)
	s.builder.invalidate()
	return nil
}

// UpdateImage overwrites part of h with patch, whose top left corner goes to at.
// What falls outside h is left out. The cost follows the size of the patch.
func (s *System) UpdateImage(h Image, at image.Point, patch image.Image) error {
	e, err := s.imageWithPixels(h)
	if err != nil {
		return err
	}
	r, err := checkedBounds(patch)
	if err != nil {
		return err
	}
	to := image.Rectangle{Min: at, Max: at.Add(r.Size())}.Intersect(image.Rectangle{Max: e.Size()})
	if !to.Empty() {
		s.model.resources.dropImagePath(Image{s.images().Handle(e.Base())})
		s.images().Update(h.handle.Slot(), to, patch, to.Sub(at).Add(r.Min))
		s.builder.invalidate()
	}
	return nil
}

func (s *System) imageWithPixels(h Image) (*images.Entry, error) {
	e, err := s.model.resources.liveImage(h)
	if err == nil && e.IsTarget() {
		return nil, fmt.Errorf("%w use of %v: a render target has no pixels of its own until a Snapshot", ErrInvalid, h)
	}
	return e, err
}

// ReleaseImage frees h and its sub-images. Frames skip the drawables that still
// show them, and list them in [System.Faults].
func (s *System) ReleaseImage(h Image) error {
	if _, err := s.model.resources.liveImage(h); err != nil {
		return err
	}
	s.model.resources.dropTarget(h.handle.Slot())
	s.model.resources.dropImagePath(h)
	s.images().Release(h.handle.Slot())
	s.builder.invalidate()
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
	e, err := s.model.resources.liveImage(h)
	if err != nil {
		return ImageInfo{}, err
	}
	src := e.Src()
	return ImageInfo{Width: src.Dx(), Height: src.Dy(), Whole: Image{s.images().Handle(e.Base())}, Rect: src.Rect()}, nil
}

// Pixels returns a copy of h.
func (s *System) Pixels(h Image) (*image.RGBA, error) {
	e, err := s.imageWithPixels(h)
	if err != nil {
		return nil, err
	}
	pix, stride := s.images().Pixels(h.handle.Slot())
	src := e.Src().Rect()
	out := image.NewRGBA(image.Rectangle{Max: src.Size()})
	for y := range src.Dy() {
		row := pix[(src.Min.Y+y)*stride:][src.Min.X:src.Max.X]
		copy(out.Pix[y*out.Stride:], render.Bytes(row))
	}
	return out, nil
}

// Images returns the live images, sub-images and render targets.
func (s *System) Images() []Image {
	var all []Image
	for h := range s.images().All {
		all = append(all, Image{h})
	}
	return all
}

// AddTarget returns an image whose pixels are what screen shows of the system's
// drawables, in each frame that uses it. To draw things only there, put them in an
// Offstage layer and name it in a view's Layers.
//
// A target starts from its background every time, and is drawn again only where
// something in it changed. A drawable that would show it inside itself is a fault.
//
// A renderer keeps the pixels of targets and composed groups from frame to frame, up to a budget of 128
// MiB or four screens. Past that it frees those shown longest ago, and draws them again when they are
// needed. The picture is the same either way.
func (s *System) AddTarget(screen Screen) (Image, error) {
	if err := checkTarget(&screen); err != nil {
		return Image{}, err
	}
	if s.images().Full() {
		return Image{}, tooMany("images")
	}
	h := Image{s.images().Add()}
	return h, s.SetTarget(h, screen)
}

func checkTarget(screen *Screen) error {
	if err := screen.check(); err != nil {
		return err
	}
	return render.CheckImageSize(screen.Width, screen.Height)
}

// SetTarget changes what a render target shows, or makes any image a target.
func (s *System) SetTarget(h Image, screen Screen) error {
	if _, err := s.model.resources.liveImage(h); err != nil {
		return err
	}
	if err := checkTarget(&screen); err != nil {
		return err
	}
	s.model.resources.dropImagePath(h)
	if s.model.resources.setTarget(h.handle.Slot(), &screen) {
		s.builder.invalidate()
	}
	return nil
}

// Target returns what a render target shows, and false if h is not one.
func (s *System) Target(h Image) (screen Screen, ok bool) {
	if !s.isTarget(h) {
		return Screen{}, false
	}
	screen.assign(s.model.resources.target(h.handle.Slot()))
	return screen, true
}

func (s *System) isTarget(h Image) bool {
	return s.model.resources.image(h) != nil && s.model.resources.target(h.handle.Slot()) != nil
}

// Snapshot draws a render target with r and makes it an ordinary image of those
// pixels, which no longer depends on any drawable. It builds a frame to do so,
// which takes the place of the last one, in the system and on r.
func (s *System) Snapshot(target Image, r render.Renderer) error {
	if _, err := s.model.resources.liveImage(target); err != nil {
		return err
	}
	if !s.isTarget(target) {
		return fmt.Errorf("%w use of %v: it is not a render target", ErrInvalid, target)
	}
	f := s.builder.targetFrame(target.handle.Slot())
	s.faults = append(s.faults[:0], s.builder.faults()...)
	shot, err := render.Screenshot(r, f)
	if err != nil {
		return fmt.Errorf("snapshot of %v: %w", target, err)
	}
	return s.ReplaceImage(target, shot)
}
