//go:build cgo

package window_test

import (
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// asCrispSprite returns a black window in which a sprite with the crisp filter shows picture at rect.
func asCrispSprite(t *testing.T, picture *image.RGBA, window image.Point, rect image.Rectangle) *image.RGBA {
	sys := drawable.NewSystem()
	handle, err := sys.AddImage(picture)
	must(t, err)
	must(t, sys.Set(sys.Acquire(), drawable.Props{
		Image: handle, Filter: drawable.Crisp, X: float64(rect.Min.X), Y: float64(rect.Min.Y),
		ScaleX: drawable.Times(float64(rect.Dx()) / gameWidth), ScaleY: drawable.Times(float64(rect.Dy()) / gameHeight),
	}))
	f, err := sys.Frame(drawable.Screen{Width: window.X, Height: window.Y})
	must(t, err)
	shot, err := render.Screenshot(software.New(), f)
	must(t, err)
	for i := 3; i < len(shot.Pix); i += 4 {
		shot.Pix[i] = 255
	}
	return shot
}

func TestACrispWindowMatchesACrispSprite(t *testing.T) {
	noise := image.NewRGBA(image.Rect(0, 0, gameWidth, gameHeight))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for i := 3; i < len(noise.Pix); i += 4 {
		noise.Pix[i] = 255
	}
	onEachRenderer(t, func(t *testing.T, s *session) {
		var err error
		s.inStep(func(*engine.Engine) {
			var handle drawable.Image
			handle, err = s.sys.AddImage(noise)
			s.sys.Add(drawable.ID{}, drawable.Props{Image: handle, Z: -1})
		})
		must(t, err)
		for _, w := range []engine.Window{
			{Width: 200, Height: 100, Scaling: engine.Proportional},
			{Width: 100, Height: 200, Scaling: engine.Proportional},
			{Width: 53, Height: 217, Scaling: engine.Stretch},
			{Width: 31, Height: 31},
		} {
			w.Title, w.Crisp = "Test", true
			size := image.Pt(w.Width, w.Height)
			s.inStep(func(e *engine.Engine) { e.Window = w })
			// The later places show that a part of the window can be brought up to date.
			for _, box := range []image.Point{{0, 0}, {17, 11}, {36, 26}} {
				picture := image.NewRGBA(noise.Rect)
				copy(picture.Pix, noise.Pix)
				draw.Draw(picture, image.Rect(0, 0, boxSide, boxSide).Add(box), image.NewUniform(orange), image.Point{}, draw.Src)
				want := asCrispSprite(t, picture, size, w.Scaling.Fit(noise.Rect.Size(), size))
				s.inStep(func(*engine.Engine) { s.boxAt = box })
				s.Await(fmt.Sprint("the box at ", box, " in ", size), func() bool {
					_, place := s.Window()
					return slices.EqualFunc(s.Capture(place).Pix, want.Pix, func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 })
				})
			}
		}
	})
}
