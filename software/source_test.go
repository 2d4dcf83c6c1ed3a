package software

import (
	"image"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

func TestOnlyPatchedRowsAreClassifiedAgain(t *testing.T) {
	const width, height = 40, 100
	img := render.Image{Pix: make([]render.Pixel, width*height), Width: width, Height: height, Version: 1}
	var patched source
	classify := func(s *source) { s.updatePlanes(kernel.Sets()[0], &kernel.Job{}) }
	patch := func(corners ...image.Point) {
		img.Since, img.Version, img.Changed, img.Patches = img.Version, img.Version+1, image.Rectangle{}, nil
		for _, p := range corners {
			img.Pix[p.Y*width+p.X] = render.White
			r := image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 2))}
			img.Changed, img.Patches = img.Changed.Union(r), append(img.Patches, r)
		}
		patched.showImage(&img)
	}
	patched.showImage(&img)
	classify(&patched)
	for round := range 2 {
		patch(image.Pt(round, 10*round), image.Pt(39-round, 98))
		patch(image.Pt(20+round, 97))
		if got := patched.unclassifiedPixels(); got != 5*width {
			t.Errorf("%d pixels are to be classified, want those of 5 rows", got)
		}
		var whole source
		whole.showImage(&img)
		classify(&whole)
		classify(&patched)
		if !slices.Equal(patched.planes.Visible, whole.planes.Visible) || !slices.Equal(patched.planes.Solid, whole.planes.Solid) {
			t.Error("the planes differ from those that are made anew")
		}
	}
}
