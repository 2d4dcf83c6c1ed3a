package engine

import (
	"cmp"
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// enlarged returns screen as Window.FullResolution asks for it.
func (e *Engine) enlarged(screen drawable.Screen) drawable.Screen {
	game := image.Rect(0, 0, screen.Width, screen.Height)
	scaling := e.Window.Scaling
	if scaling == Stretch {
		scaling = Proportional // a view has one zoom, so the window does the stretching
	}
	size := scaling.Fit(game.Size(), e.windowSize).Size()
	if !e.Window.FullResolution || size.X <= screen.Width {
		return screen
	}
	byX, byY := float64(size.X)/float64(screen.Width), float64(size.Y)/float64(screen.Height)
	by := max(byX, byY) // rounding makes them differ a little, and the lesser would leave a gap
	scaled := func(p image.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*byX)), int(math.Round(float64(p.Y)*byY)))
	}
	e.views = append(e.views[:0], screen.Views...)
	if len(e.views) == 0 {
		e.views = append(e.views, drawable.View{})
	}
	for i := range e.views {
		v := &e.views[i]
		port := cmp.Or(v.Viewport, game)
		if _, _, set := v.Center.Point(); !set {
			v.Center = drawable.At(float64(port.Dx())/2, float64(port.Dy())/2)
		}
		v.Viewport = image.Rectangle{Min: scaled(port.Min), Max: scaled(port.Max)}
		v.Zoom = drawable.Times(by * v.Zoom.Value())
		v.FixedZoom = drawable.Times(by * v.FixedZoom.Value())
	}
	screen.Width, screen.Height, screen.Views = size.X, size.Y, e.views
	return screen
}
