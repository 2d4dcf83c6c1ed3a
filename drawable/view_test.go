package drawable_test

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

func TestScreenAndWorld(t *testing.T) {
	s := looking(200, 100)
	for _, c := range []struct {
		view view
		x, y float64 // of the world's (12, 21)
	}{
		{view{}, 12, 21},
		{view{Viewport: image.Rect(100, 10, 201, 61)}, 112, 31},
		{view{Center: drawable.At(10, 20)}, 102, 51},
		{view{Center: drawable.At(10.25, 20), Zoom: times(4)}, 107, 54},
		{view{Center: drawable.At(10.25, 19.5), Zoom: times(4), Snap: true}, 108, 54},
		{view{Center: drawable.At(10, 20), Rotation: 90}, 101, 48},
		{view{Center: drawable.At(12, 11), Rotation: 30}, 105, 50 + 5*math.Sqrt(3)},
	} {
		if x, y := s.ToScreen(c.view, 12, 21); math.Hypot(x-c.x, y-c.y) > 1e-9 {
			t.Errorf("%+v: ToScreen gives %v, %v", c, x, y)
		}
		if x, y := s.ToWorld(c.view, c.x, c.y); math.Hypot(x-12, y-21) > 1e-9 {
			t.Errorf("%+v: ToWorld gives %v, %v", c, x, y)
		}
	}
}

func TestLayersFollowEachCamera(t *testing.T) {
	port := image.Rect(10, 20, 110, 120)
	for _, c := range []struct {
		layer drawable.Group
		want  image.Rectangle
	}{
		{drawable.Group{}, image.Rect(30, 60, 34, 64)},
		{drawable.Group{ParallaxX: times(0.5)}, image.Rect(50, 60, 54, 64)},
		{drawable.Group{ParallaxX: times(0), ParallaxY: times(2)}, image.Rect(70, 40, 74, 44)},
		{drawable.Group{Fixed: true}, image.Rect(15, 25, 17, 27)},
		{drawable.Group{Offstage: true}, image.Rectangle{}},
	} {
		r := newRig(t)
		r.sprite(r.group(id{}, props{}, c.layer), props{Image: r.image(filled(2, 2, red)), X: 5, Y: 5})
		if got := inked(r.shot(looking(120, 120, view{Viewport: port, Center: drawable.At(20, 10), Zoom: times(2)}))); got != c.want {
			t.Errorf("%+v is drawn at %v", c, got)
		}
	}
}

func TestSnappingDoesNotWobble(t *testing.T) {
	r := newRig(t)
	img := r.image(filled(3, 3, red))
	r.sprite(id{}, props{Image: img, X: -4.3, OriginX: 0.5})
	r.sprite(r.group(id{}, props{X: 2.4}, drawable.Group{}), props{Image: img, X: 2.4})
	for x := -3.0; x < 3; x += 0.07 {
		got := inked(r.shot(looking(63, 9, view{Center: drawable.At(x, 0), Zoom: times(2), Snap: true})))
		if left := 21 - 2*int(math.Floor(x+0.5)); got.Min.X != left || got.Dx() != 25 {
			t.Fatalf("with the camera at %v the sprites span %v, want 25 pixels from %d", x, got, left)
		}
	}
}

func TestFarWorldsLookTheSame(t *testing.T) {
	picture := func(far float64) []byte {
		r, random := newRig(t), rand.New(rand.NewPCG(4, 4))
		img := r.image(chart(9, 9, 0))
		for range 30 {
			p := props{Image: img, X: far + float64(random.IntN(64*256))/256, Y: -far + float64(random.IntN(64*256))/256, Rotation: pick(random, 0, 31.0)}
			r.sprite(id{}, p)
			r.shape(r.group(id{}, p, drawable.Group{Clip: drawable.ClipTo(0, 0, 9.5, 9)}), props{X: 0.5}, tiles(2, 2, 6, img))
		}
		return r.shot(looking(64, 64, view{Center: drawable.At(far+30.25, -far+30), Zoom: times(1.3), Rotation: 11})).Pix
	}
	for _, far := range []float64{1 << 24, -1e9, 1 << 43} {
		if !bytes.Equal(picture(far), picture(0)) {
			t.Errorf("the picture differs at %g", far)
		}
	}
}
