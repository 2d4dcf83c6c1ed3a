package rendertest

import (
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Random describes a random scene and its endless history of edits. The same
// value gives the same calls to the system, bit for bit, on every processor.
//
// A later version of Multiplane may give another history for the same seed.
type Random struct {
	Seed uint64
	// Width and Height are the screen's usual size. The default depends on Seed.
	Width, Height int
	// CutOut keeps to opaque and cut-out images, the nearest filter and normal
	// blending, which every renderer draws exactly.
	CutOut bool
	// Shaders gives some drawables, views and screens materials.
	Shaders bool
	// Effects gives some drawables and views effects and backdrops.
	Effects bool

	// System and Shift change how the scene is held, and none of its pictures.
	System drawable.Options
	// Shift moves the world and every camera along both axes, by sixteen times this many
	// pixels, so that parallax layers move by whole ones too, even when zoomed. At most 2^36.
	Shift int64
}

// Scene is a random scene at some point in its history. It uses every property,
// shape, group setting and view setting, edits and releases images, and holds a
// few faulty drawables. Busy spells alternate with rests, walks and scrolls.
type Scene struct {
	// System and Screen are what the last call of Next drew.
	System *drawable.System
	Screen drawable.Screen

	random Random
	dice
	err error

	// The scene's own record of what it has asked for, before any Shift.
	screen     drawable.Screen
	nodes      []*node // in order of acquisition
	pictures   []*picture
	geometries []*sharedMesh
	looks      []*look
	shaders    [2]*render.Shader

	spell     func()
	spellLeft int
}

type node struct {
	id       drawable.ID
	parent   *node
	props    drawable.Props
	shape    drawable.Shape
	material drawable.Material
	group    *drawable.Group // nil for all but groups

	effects, backdrop []drawable.Effect
}

// picture is an image: pixels, a render target, or a part of another.
type picture struct {
	handle drawable.Image
	pix    *image.RGBA
	target *drawable.Screen
	parent *picture
	part   image.Rectangle // of the parent
}

// bounds returns the rectangle that p is of its owner.
func (p *picture) bounds() image.Rectangle {
	switch {
	case p.parent != nil:
		whole := p.parent.bounds()
		return p.part.Add(whole.Min).Intersect(whole)
	case p.target != nil:
		return image.Rect(0, 0, p.target.Width, p.target.Height)
	}
	return p.pix.Rect
}

// New returns the scene before its first frame.
func (r Random) New() *Scene {
	s := &Scene{System: r.System.NewSystem(), dice: dice{rand.New(rand.NewPCG(r.Seed, 0x5ce9e))}}
	width, height := s.between(48, 150), s.between(40, 100)
	if r.Width <= 0 || r.Height <= 0 {
		r.Width, r.Height = width, height
	}
	s.random = r
	if r.Shaders {
		s.shaders, s.err = movingShaders()
	}
	s.screen = drawable.Screen{Width: r.Width, Height: r.Height}
	s.spell, s.spellLeft = s.populate, 1
	return s
}

// Next makes one frame's edits and returns that frame. Now and then it builds
// others first, for a snapshot or to let time pass, so a renderer misses some.
// An error means that the system refused something it should have accepted.
func (s *Scene) Next() (*render.Frame, error) {
	if s.spellLeft == 0 {
		s.beginSpell()
	}
	s.spellLeft--
	s.spell()
	if s.random.Effects {
		s.editEffects()
	}
	f := s.frame()
	return f, s.err
}

func (s *Scene) frame() *render.Frame {
	s.Screen = s.shiftedScreen(s.screen)
	f, err := s.System.Frame(s.Screen)
	s.check(err)
	return f
}

func (s *Scene) check(err error) {
	if err != nil && s.err == nil {
		s.err = fmt.Errorf("random scene %d: %w", s.random.Seed, err)
	}
}

func (s *Scene) shift() float64 { return float64(16 * s.random.Shift) }

func (s *Scene) shiftedProps(n *node) drawable.Props {
	p, layer := n.props, drawable.Group{}
	if n.group != nil {
		layer = *n.group
	}
	if n.parent == nil && !layer.Fixed {
		p.X += float64(s.shift() * layer.ParallaxX.Value())
		p.Y += float64(s.shift() * layer.ParallaxY.Value())
	}
	return p
}

func (s *Scene) shiftedScreen(screen drawable.Screen) drawable.Screen {
	views := screen.Views
	if s.random.Shift != 0 && len(views) == 0 {
		views = []drawable.View{{}}
	}
	screen.Views = nil
	for _, v := range views {
		if s.random.Shift != 0 {
			x, y := centerOf(screen, v)
			v.Center = drawable.At(x+s.shift(), y+s.shift())
		}
		screen.Views = append(screen.Views, v)
	}
	return screen
}

func centerOf(screen drawable.Screen, v drawable.View) (x, y float64) {
	if x, y, ok := v.Center.Point(); ok {
		return x, y
	}
	size := v.Viewport.Size()
	if v.Viewport == (image.Rectangle{}) {
		size = image.Pt(screen.Width, screen.Height)
	}
	return float64(size.X) / 2, float64(size.Y) / 2
}

// dice makes random numbers from integers alone, with at most one rounded
// operation each, so that no processor can round them its own way.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool          { return d.IntN(n) == 0 }
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }
func (d dice) byte() uint8               { return uint8(d.IntN(256)) }

// hundredths returns a number from low/100 to high/100.
func (d dice) hundredths(low, high int) float64 { return float64(d.between(low, high)) / 100 }

// coordinate returns a multiple of 1/256, which is usually whole.
func (d dice) coordinate(low, high int) float64 {
	if d.oneIn(4) {
		return float64(d.between(256*low, 256*high)) / 256
	}
	if d.oneIn(8) {
		return float64(d.between(2*low, 2*high)) / 2
	}
	return float64(d.between(low, high))
}

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }
