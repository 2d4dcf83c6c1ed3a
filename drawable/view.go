package drawable

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/render"
)

// Screen is what a frame or a render target shows.
type Screen struct {
	Width, Height int
	// Background lies under every view. Its zero value is clear.
	Background color.NRGBA
	// Views draw in order, over each other, and clear nothing. With none there is
	// one zero View.
	Views []View
	// Material, unless it is zero, has a shader that the whole picture passes through.
	Material Material
}

// View is a camera and the rectangle of the screen that it fills:
//
//	screen = middle of Viewport + turn(-Rotation) * Zoom * (world - Center)
//
// The zero View shows the world as it is, on the whole screen.
type View struct {
	// Viewport may reach outside the screen. The zero Rectangle is all of it.
	Viewport image.Rectangle
	Center   Center
	Zoom     Factor
	// Rotation turns the camera clockwise, in degrees.
	Rotation float64
	// Snap rounds the camera and each position to whole numbers, and moves the world by
	// whole pixels of the screen, so that sprites do not wobble against each other.
	Snap bool
	// Layers, unless it is nil, is the top-level groups that the view shows, and it
	// shows nothing else. They keep their own order.
	Layers []ID
	// Also adds layers to what the view shows, such as offstage ones. Except takes some away.
	Also, Except []ID
	// FixedZoom enlarges fixed layers about the viewport's top left corner.
	FixedZoom Factor
	// Material, unless it is zero, has a shader that all the view shows passes through.
	Material Material
	// Effects apply to all that the view shows, before its material. Their sizes are in the world's units.
	Effects []Effect
	// Backdrop applies to the background and the earlier views, in all of the viewport.
	Backdrop []Effect
}

// Center is the point of the world in the middle of a viewport. The zero Center
// is half the viewport's size, which puts (0, 0) at its top left corner.
type Center struct {
	at  geom.Vec
	set bool
}

// At returns the Center at (x, y).
func At(x, y float64) Center { return Center{geom.V(x, y), true} }

// Point returns the point, and false for the zero Center.
func (c Center) Point() (x, y float64, ok bool) { return c.at.X, c.at.Y, c.set }

// ToScreen returns where view v of s shows a point of the world.
func (s Screen) ToScreen(v View, worldX, worldY float64) (x, y float64) {
	world := v.space(s.bounds(), &Group{})
	p := world.ToScreen(geom.V(worldX, worldY))
	return p.X, p.Y
}

// ToWorld returns the point of the world that view v of s shows at (x, y).
func (s Screen) ToWorld(v View, x, y float64) (worldX, worldY float64) {
	world := v.space(s.bounds(), &Group{})
	p := world.FromScreen(geom.V(x, y))
	return p.X, p.Y
}

func (s *Screen) bounds() image.Rectangle { return image.Rect(0, 0, s.Width, s.Height) }

func (s *Screen) viewCount() int { return max(len(s.Views), 1) }

func (s *Screen) view(i int) View {
	if len(s.Views) == 0 {
		return View{}
	}
	return s.Views[i]
}

func (v *View) viewport(screen image.Rectangle) image.Rectangle {
	if v.Viewport == (image.Rectangle{}) {
		return screen
	}
	return v.Viewport
}

// space returns the one that v gives a layer.
func (v *View) space(screen image.Rectangle, layer *Group) geom.Space {
	viewport := geom.AreaOf(v.viewport(screen))
	if layer.Fixed {
		return geom.Space{M: geom.Scaling(v.FixedZoom.Value(), v.FixedZoom.Value()), At: viewport.Min()}
	}
	half := viewport.Size().Times(geom.V(0.5, 0.5))
	center := half
	if v.Center.set {
		center = v.Center.at
	}
	center = geom.Scaling(layer.ParallaxX.Value(), layer.ParallaxY.Value()).Apply(center)
	if v.Snap {
		center, half = center.Rounded(), half.Rounded()
	}
	zoom := v.Zoom.Value()
	m := geom.Turn(-v.Rotation).After(geom.Scaling(zoom, zoom))
	near := geom.V(math.Floor(center.X), math.Floor(center.Y))
	at := viewport.Min().Plus(half).Minus(m.Apply(center.Minus(near)))
	if v.Snap && zoom != math.Floor(zoom) {
		// A whole step of the camera is no whole number of pixels, so the fraction is given back.
		moved := m.Apply(center)
		at = at.Plus(geom.V(beyondPixel(moved.X), beyondPixel(moved.Y)))
	}
	return geom.Space{M: m, Near: near, At: at}
}

// beyondPixel returns how far x is past the first pixel that starts there, so that what
// the camera follows keeps its first pixel.
func beyondPixel(x float64) float64 {
	if beyond := x - geom.FirstPixel(x); geom.Finite(beyond) {
		return beyond
	}
	return 0
}

func (s *Screen) check() error {
	if err := render.CheckOutputSize(s.Width, s.Height); err != nil {
		return err
	}
	for i := range s.Views {
		v := &s.Views[i]
		if !geom.AllFinite(v.Center.at.X, v.Center.at.Y, v.Zoom.Value(), v.FixedZoom.Value(), v.Rotation) {
			return fmt.Errorf("view %d is %w: its centre, zoom or rotation is not finite", i, ErrInvalid)
		}
		if err := cmp.Or(checkEffects(v.Effects), checkEffects(v.Backdrop)); err != nil {
			return fmt.Errorf("view %d: %w", i, err)
		}
	}
	return nil
}

// assign makes s a copy of t in its own storage, and reports whether it changed.
func (s *Screen) assign(t *Screen) bool {
	changed := s.Width != t.Width || s.Height != t.Height || s.Background != t.Background ||
		s.Material != t.Material || len(s.Views) != len(t.Views)
	s.Width, s.Height, s.Background, s.Material = t.Width, t.Height, t.Background, t.Material
	s.Views = grow.Exactly(s.Views, len(t.Views))
	for i := range t.Views {
		if !s.Views[i].equal(&t.Views[i]) {
			s.Views[i].assign(&t.Views[i])
			changed = true
		}
	}
	return changed
}

func (v *View) equal(w *View) bool {
	return v.Viewport == w.Viewport && v.Center == w.Center && v.Zoom == w.Zoom && v.Rotation == w.Rotation &&
		v.Snap == w.Snap && v.FixedZoom == w.FixedZoom && v.Material == w.Material &&
		(v.Layers == nil) == (w.Layers == nil) && slices.Equal(v.Layers, w.Layers) &&
		slices.Equal(v.Also, w.Also) && slices.Equal(v.Except, w.Except) &&
		sameEffects(v.Effects, w.Effects) && sameEffects(v.Backdrop, w.Backdrop)
}

// assign goes field by field, since copying w whole would make the caller's slices escape to the heap.
func (v *View) assign(w *View) {
	v.Viewport, v.Center, v.Zoom, v.Rotation = w.Viewport, w.Center, w.Zoom, w.Rotation
	v.Snap, v.FixedZoom, v.Material = w.Snap, w.FixedZoom, w.Material
	v.Also = append(v.Also[:0], w.Also...)
	v.Except = append(v.Except[:0], w.Except...)
	if !sameEffects(v.Effects, w.Effects) {
		v.Effects = appendEffects(v.Effects[:0], w.Effects)
	}
	if !sameEffects(v.Backdrop, w.Backdrop) {
		v.Backdrop = appendEffects(v.Backdrop[:0], w.Backdrop)
	}
	switch {
	case w.Layers == nil:
		v.Layers = nil
	case v.Layers == nil:
		v.Layers = append([]ID{}, w.Layers...)
	default:
		v.Layers = append(v.Layers[:0], w.Layers...)
	}
}
