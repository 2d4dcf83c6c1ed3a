package rendertest

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func newReference() render.Renderer { return software.Options{Plain: true}.New() }

// referenceShot draws f on a plain software renderer that has seen nothing else.
func referenceShot(f *render.Frame) (*image.RGBA, error) {
	r := newReference()
	shot, err := render.Screenshot(r, f)
	if err != nil {
		return nil, err
	}
	return shot, r.Close()
}

// referenceTargets returns the right pixels of each of f's targets, by image index.
func referenceTargets(f *render.Frame) (map[uint32][]render.Pixel, error) {
	targets := map[uint32][]render.Pixel{}
	images := slices.Clone(f.Images)
	for _, p := range f.Passes[:len(f.Passes)-1] {
		shot, err := referenceShot(alone(f, images, p))
		if err != nil {
			return nil, err
		}
		targets[p.Target] = pixelsOf(shot)
		images[p.Target].Pix = targets[p.Target]
	}
	return targets, nil
}

// alone returns a frame that shows pass p of f as its screen, in the same plane.
// Any targets that it samples must have been given pixels in images.
func alone(f *render.Frame, images []render.Image, p render.Pass) *render.Frame {
	single := *f
	single.Images, single.Region = slices.Clone(images), p.Bounds
	single.Images[0] = render.Image{Width: p.Bounds.Max.X, Height: p.Bounds.Max.Y, Version: p.Version}
	single.Passes = []render.Pass{{
		Bounds: image.Rectangle{Max: p.Bounds.Max}, Origin: p.Origin, Background: p.Background, Batches: p.Batches, Version: p.Version,
	}}
	return &single
}

func pixelsOf(img *image.RGBA) []render.Pixel {
	pix := make([]render.Pixel, len(img.Pix)/4)
	copy(render.Bytes(pix), img.Pix)
	return pix
}
