package rendertest

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

var (
	transparent = color.RGBA{}
	black       = color.RGBA{0, 0, 0, 255}
	grey        = color.RGBA{128, 128, 128, 255}
	white       = color.RGBA{255, 255, 255, 255}
	red         = color.RGBA{255, 0, 0, 255}
	green       = color.RGBA{0, 255, 0, 255}
	blue        = color.RGBA{0, 0, 255, 255}
	magenta     = color.RGBA{255, 0, 255, 255}
)

// top is the parent of what is at the top level.
var top drawable.ID

// stage is a scripted scene. Its methods end the subtest on any error.
type stage struct {
	*subject
	sys    *drawable.System
	screen drawable.Screen
	// faulty is the drawables that frames are expected to leave out, in order of slots.
	faulty []drawable.ID

	frames int
	shot   *image.RGBA // of the last frame
	slack  func(x, y int) int
}

func (s *subject) stage(width, height int, background color.RGBA) *stage {
	screen := drawable.Screen{Width: width, Height: height, Background: color.NRGBA(background)}
	return &stage{subject: s, sys: drawable.NewSystem(), screen: screen}
}

func (st *stage) added(h drawable.Image, err error) drawable.Image {
	st.Helper()
	st.must(err)
	return h
}

func (st *stage) image(img image.Image) drawable.Image { return st.added(st.sys.AddImage(img)) }

func (st *stage) set(id drawable.ID, p drawable.Props) { st.must(st.sys.Set(id, p)) }

func (st *stage) edit(id drawable.ID, change func(*drawable.Props)) {
	p, err := st.sys.Props(id)
	st.must(err)
	change(&p)
	st.set(id, p)
}

func (st *stage) move(id drawable.ID, x, y float64) {
	p, err := st.sys.Props(id)
	st.must(err)
	p.X, p.Y = x, y
	st.set(id, p)
}

func (st *stage) sprite(parent drawable.ID, p drawable.Props) drawable.ID {
	return st.shape(parent, p, nil)
}

func (st *stage) shape(parent drawable.ID, p drawable.Props, shape drawable.Shape) drawable.ID {
	id := st.sys.Acquire()
	st.must(errors.Join(st.sys.Set(id, p), st.sys.SetParent(id, parent), st.sys.SetShape(id, shape)))
	return id
}

// block adds a sprite of one colour.
func (st *stage) block(parent drawable.ID, r image.Rectangle, c color.RGBA) drawable.ID {
	return st.sprite(parent, drawable.Props{Image: st.image(filled(r.Dx(), r.Dy(), c)), X: float64(r.Min.X), Y: float64(r.Min.Y)})
}

func (st *stage) group(parent drawable.ID, p drawable.Props, g drawable.Group) drawable.ID {
	id := st.sys.AcquireGroup()
	st.must(errors.Join(st.sys.Set(id, p), st.sys.SetParent(id, parent), st.sys.SetGroup(id, g)))
	return id
}

// target returns a render target and the offstage layer that it shows.
func (st *stage) target(width, height int, background color.RGBA) (drawable.Image, drawable.ID) {
	layer := st.group(top, drawable.Props{}, drawable.Group{Offstage: true})
	views := []drawable.View{{Layers: []drawable.ID{layer}}}
	return st.added(st.sys.AddTarget(drawable.Screen{Width: width, Height: height, Background: color.NRGBA(background), Views: views})), layer
}

func (st *stage) look(views ...drawable.View) { st.screen.Views = views }

// from returns the Center that puts the screen's top left corner at (x, y), with no zoom.
func (st *stage) from(x, y float64) drawable.Center {
	return drawable.At(x+float64(st.screen.Width)/2, y+float64(st.screen.Height)/2)
}

func (st *stage) frame() *render.Frame {
	st.Helper()
	f, err := st.sys.Frame(st.screen)
	st.must(err)
	if !slices.EqualFunc(st.sys.Faults(), st.faulty, func(f drawable.Fault, id drawable.ID) bool { return f.ID == id }) {
		st.Fatalf("the faults are %v, want those of %v", st.sys.Faults(), st.faulty)
	}
	st.frames++
	return f
}

// draw draws the next frame and holds it to a full repaint by the reference.
func (st *stage) draw() {
	st.Helper()
	f := st.frame()
	allowed := st.allowed(f)
	// Scripted scenes are at most four inexact draws deep, and magnify no errors.
	st.slack = func(x, y int) int { return min(allowed(x, y), 4*perDraw) }
	st.shot = st.shoot(f)
	st.same(st.shot, st.reference(f), st.slack, "frame %d against a full repaint", st.frames)
}

// expect draws the next frame, which must be want.
func (st *stage) expect(want sketch) {
	st.Helper()
	st.expectNear(want, 0)
}

// expectNear is expect for a picture worked out without the rounding of each step.
func (st *stage) expectNear(want sketch, rounding int) {
	st.Helper()
	st.draw()
	st.same(st.shot, want.RGBA, func(x, y int) int { return rounding + st.slack(x, y) }, "frame %d", st.frames)
}

func (st *stage) expectHit(x, y float64, want drawable.ID) {
	st.Helper()
	if hit, _ := st.sys.Hit(st.screen, x, y, drawable.ByBox); hit.ID != want {
		st.Fatalf("after frame %d, (%v, %v) hits %v, want %v", st.frames, x, y, hit.ID, want)
	}
}

// blank returns the screen with nothing on it.
func (st *stage) blank() sketch {
	return filled(st.screen.Width, st.screen.Height, color.RGBA(st.screen.Background))
}

// sketch is a picture made with the standard library alone.
type sketch struct{ *image.RGBA }

func rect(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func filled(width, height int, c color.RGBA) sketch {
	return sketch{image.NewRGBA(rect(0, 0, width, height))}.fill(rect(0, 0, width, height), c)
}

// numbered returns an opaque image in which a pixel's colour tells where it is.
func numbered(width, height int) sketch {
	return filled(width, height, black).paint(rect(0, 0, width, height), numberedAt)
}

func numberedAt(x, y int) color.RGBA {
	return color.RGBA{uint8(x * 15), uint8(y * 15), uint8(255 - x>>8 - y>>8*80), 255}
}

func (k sketch) fill(r image.Rectangle, c color.RGBA) sketch {
	draw.Draw(k.RGBA, r, image.NewUniform(c), image.Point{}, draw.Src)
	return k
}

// paste composites img with its top left corner at (x, y).
func (k sketch) paste(x, y int, img image.Image) sketch {
	draw.Draw(k.RGBA, rect(x, y, img.Bounds().Dx(), img.Bounds().Dy()), img, img.Bounds().Min, draw.Over)
	return k
}

// paint sets each pixel of r to at, which counts from r's top left corner.
func (k sketch) paint(r image.Rectangle, at func(x, y int) color.RGBA) sketch {
	visible := r.Intersect(k.Rect)
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			k.SetRGBA(x, y, at(x-r.Min.X, y-r.Min.Y))
		}
	}
	return k
}

// enlarged is numbered, with each pixel a square of the given side.
func enlarged(side int) func(x, y int) color.RGBA {
	return func(x, y int) color.RGBA { return numberedAt(x/side, y/side) }
}

func scaledBy(p drawable.Props, scale float64) drawable.Props {
	p.ScaleX, p.ScaleY = drawable.Times(scale), drawable.Times(scale)
	return p
}
