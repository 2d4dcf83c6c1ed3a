package drawable_test

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// TestAnImagesPathGoesWithItsPixels uses a clear image with a solid path, so that the picture tells which was drawn.
func TestAnImagesPathGoesWithItsPixels(t *testing.T) {
	blank := image.NewRGBA(image.Rect(0, 0, 4, 4))
	disc := drawable.ImagePath{Path: drawable.Path{Contours: drawable.Circle(0, 0, 2), Fill: drawable.RGB(255, 0, 0)}, X: 2, Y: 2}
	for name, change := range map[string]func(*drawable.System, drawable.Image) error{
		"replace": func(s *drawable.System, h drawable.Image) error { return s.ReplaceImage(h, blank) },
		"update":  func(s *drawable.System, h drawable.Image) error { return s.UpdateImage(h, image.Point{}, blank) },
		"release": (*drawable.System).ReleaseImage,
	} {
		sys, r := drawable.NewSystem(), software.New()
		h, err := sys.AddImageWithPath(blank, disc)
		id := sys.Acquire()
		if err := errors.Join(err, sys.SetShape(id, drawable.Particles{List: []drawable.Particle{{Image: h}}})); err != nil {
			t.Fatal(err)
		}
		showsPath := func(scale float64) bool {
			setErr := sys.Set(id, drawable.Props{Scale: drawable.Times(scale)})
			frame, frameErr := sys.Frame(drawable.Screen{Width: 8, Height: 8})
			shot, err := render.Screenshot(r, frame)
			if err := errors.Join(setErr, frameErr, err); err != nil {
				t.Fatal(err)
			}
			return shot.RGBAAt(2, 2).R == 255
		}
		if kept, ok := sys.ImagePath(h); !ok || kept.X != 2 || showsPath(1) || !showsPath(1.5) {
			t.Fatal("want the path to be kept, and drawn only when it is scaled")
		}
		if err := change(sys, h); err != nil {
			t.Fatal(err)
		}
		if _, ok := sys.ImagePath(h); ok || showsPath(1.5) {
			t.Errorf("the path outlasts a %s", name)
		}
		r.Close()
	}

	sys := drawable.NewSystem()
	disc.X = math.NaN()
	if _, err := sys.AddImageWithPath(blank, disc); !errors.Is(err, drawable.ErrInvalid) || len(sys.Images()) > 0 {
		t.Errorf("a path at NaN gives %v", err)
	}
}
