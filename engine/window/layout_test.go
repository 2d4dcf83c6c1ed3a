//go:build cgo

package window

import (
	"image"
	"math"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
)

func TestMouseOnDenseDisplays(t *testing.T) {
	game := image.Pt(320, 180)
	for _, c := range []struct {
		points, pixels, mouse image.Point
		x, y                  float64
		inside                bool
	}{
		{image.Pt(800, 600), image.Pt(1600, 1200), image.Pt(400, 300), 160, 90, true},
		{image.Pt(800, 600), image.Pt(1600, 1200), image.Pt(400, 50), 160, -10, false},
		{image.Pt(800, 600), image.Pt(1000, 750), image.Pt(400, 300), 160, 90, true},
		{image.Pt(800, 600), image.Pt(1000, 750), image.Pt(16, 84), 0, 0, true},
		{image.Pt(800, 600), image.Pt(1000, 750), image.Pt(784, 84), 320, 0, false},
		{image.Pt(400, 200), image.Pt(800, 400), image.Pt(41, 11), 1, 1, true},
		{image.Pt(0, 0), image.Pt(0, 0), image.Pt(5, 5), 0, 0, false},
	} {
		l := layout{points: pointOf(c.points), pixels: c.pixels, picture: game, rect: engine.WholeNumber.Fit(game, c.pixels)}
		if x, y, inside := l.toGame(pointOf(c.mouse)); math.Hypot(x-c.x, y-c.y) != 0 || inside != c.inside {
			t.Errorf("%+v: got %v, %v, %v", c, x, y, inside)
		}
	}
}
