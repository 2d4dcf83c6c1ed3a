package drawable

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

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
	// Snap rounds the camera and each position to whole numbers before they are
	// subtracted, so that sprites do not wobble against each other.
	Snap bool
	// Layers, unless it is nil, is the top-level groups that the view shows, and it
	// shows nothing else. They keep their own order.
	Layers []ID
	// FixedZoom enlarges fixed layers about the viewport's top left corner.
	FixedZoom Factor
	// Material, unless it is zero, has a shader that all the view shows passes through.
	Material Material
}

// Center is the point of the world in the middle of a viewport. The zero Center
// is half the viewport's size, which puts (0, 0) at its top left corner.
type Center struct {
	at  vec
	set bool
}

// At returns the Center at (x, y).
func At(x, y float64) Center { return Center{vec{x, y}, true} }

// Point returns the point, and false for the zero Center.
func (c Center) Point() (x, y float64, ok bool) { return c.at.x, c.at.y, c.set }

// ToScreen returns where view v of s shows a point of the world.
func (s Screen) ToScreen(v View, worldX, worldY float64) (x, y float64) {
	world := s.spaceOf(&v, &Group{})
	p := world.toScreen(vec{worldX, worldY})
	return p.x, p.y
}

// ToWorld returns the point of the world that view v of s shows at (x, y).
func (s Screen) ToWorld(v View, x, y float64) (worldX, worldY float64) {
	world := s.spaceOf(&v, &Group{})
	p := world.fromScreen(vec{x, y})
	return p.x, p.y
}

func (s *Screen) bounds() image.Rectangle { return image.Rect(0, 0, s.Width, s.Height) }

func (s *Screen) viewCount() int { return max(len(s.Views), 1) }

func (s *Screen) view(i int) View {
	if len(s.Views) == 0 {
		return View{}
	}
	return s.Views[i]
}

func (s *Screen) viewport(v *View) image.Rectangle {
	if v.Viewport == (image.Rectangle{}) {
		return s.bounds()
	}
	return v.Viewport
}

// spaceOf returns the space that view v gives a layer.
func (s *Screen) spaceOf(v *View, layer *Group) space {
	port := areaOf(s.viewport(v))
	corner := vec{port.x0, port.y0}
	if layer.Fixed {
		return space{m: matrix{xx: v.FixedZoom.Value(), yy: v.FixedZoom.Value()}, at: corner}
	}
	half := vec{float64((port.x1 - port.x0) * 0.5), float64((port.y1 - port.y0) * 0.5)}
	center := half
	if v.Center.set {
		center = v.Center.at
	}
	center = matrix{xx: layer.ParallaxX.Value(), yy: layer.ParallaxY.Value()}.apply(center)
	if v.Snap {
		center, half = center.rounded(), half.rounded()
	}
	m := turn(-v.Rotation).after(matrix{xx: v.Zoom.Value(), yy: v.Zoom.Value()})
	near := vec{math.Floor(center.x), math.Floor(center.y)}
	return space{m, near, corner.plus(half).minus(m.apply(center.minus(near)))}
}

func (s *Screen) check() error {
	if err := render.CheckOutputSize(s.Width, s.Height); err != nil {
		return err
	}
	for i, v := range s.Views {
		if !allFinite(v.Center.at.x, v.Center.at.y, v.Zoom.Value(), v.FixedZoom.Value(), v.Rotation) {
			return fmt.Errorf("view %d is %w: its centre, zoom or rotation is not finite", i, ErrInvalid)
		}
	}
	return nil
}

// assign makes s a copy of t in its own storage, and reports whether it changed.
func (s *Screen) assign(t *Screen) bool {
	if s.Width == t.Width && s.Height == t.Height && s.Background == t.Background && s.Material == t.Material &&
		slices.EqualFunc(s.Views, t.Views, View.equal) {
		return false
	}
	s.Width, s.Height, s.Background, s.Material = t.Width, t.Height, t.Background, t.Material
	s.Views = grown(s.Views, len(t.Views))[:len(t.Views)]
	for i, v := range t.Views {
		var layers []ID
		if v.Layers != nil {
			if layers = append(s.Views[i].Layers[:0], v.Layers...); layers == nil {
				layers = []ID{}
			}
		}
		s.Views[i] = View{v.Viewport, v.Center, v.Zoom, v.Rotation, v.Snap, layers, v.FixedZoom, v.Material}
	}
	return true
}

func (v View) equal(w View) bool {
	return v.Viewport == w.Viewport && v.Center == w.Center && v.Zoom == w.Zoom && v.Rotation == w.Rotation &&
		v.Snap == w.Snap && v.FixedZoom == w.FixedZoom && v.Material == w.Material &&
		(v.Layers == nil) == (w.Layers == nil) && slices.Equal(v.Layers, w.Layers)
}
