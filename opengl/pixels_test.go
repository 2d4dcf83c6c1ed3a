//go:build cgo || js

package opengl_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// forge makes frames by hand, to reach values that a system seldom gives.
type forge struct {
	*rand.Rand
	t     *testing.T
	r     *opengl.Renderer
	frame render.Frame
}

const forgeSide = 128

func newForge(t *testing.T) *forge {
	g := &forge{Rand: rand.New(rand.NewPCG(3, 4)), t: t, r: newRenderer(t, opengl.Options{})}
	g.frame = render.Frame{System: 1, Region: image.Rect(0, 0, forgeSide, forgeSide), Images: make([]render.Image, 3)}
	for i := range uint64(2) {
		pix := make([]render.Pixel, forgeSide*forgeSide)
		for k := range pix {
			pix[k] = g.pixel()
		}
		g.frame.Images[i+1] = render.Image{Pix: pix, Width: forgeSide, Height: forgeSide, Version: i + 1}
	}
	return g
}

// pixel favours the ends of each channel's range.
func (g *forge) pixel() render.Pixel {
	upTo := func(n uint32) uint32 { return []uint32{0, n, g.Uint32N(n + 1), g.Uint32N(n + 1)}[g.IntN(4)] }
	a := upTo(255)
	return render.Pack(upTo(a), upTo(a), upTo(a), a)
}

func wholeImage(index uint32, mode render.Blend) render.Quad {
	return render.Quad{W: forgeSide, H: forgeSide, Src: render.Box{X1: forgeSide, Y1: forgeSide}, Image: index, Color: render.White, Blend: mode}
}

// draw puts q over a translucent backdrop, and holds the picture to the reference.
func (g *forge) draw(q render.Quad, d render.Detail, tolerance int) {
	g.t.Helper()
	g.drawAll([]render.Quad{wholeImage(1, render.Copy), q}, []render.Detail{{}, d}, tolerance)
}

// drawAll is draw for any quads that each reach over the whole screen.
func (g *forge) drawAll(quads []render.Quad, details []render.Detail, tolerance int) {
	g.t.Helper()
	f := &g.frame
	f.Seq++
	f.Quads, f.Details, f.Versions = quads, details, slices.Repeat([]uint32{uint32(f.Seq)}, len(quads))
	all := render.Batch{Clip: f.Region, Boxes: slices.Repeat([]render.Box{render.BoxOf(f.Region)}, len(quads))}
	for i := range uint32(len(quads)) {
		all.Quads = append(all.Quads, i)
	}
	f.Passes = []render.Pass{{Bounds: f.Region, Version: f.Seq, Batches: []render.Batch{all}}}
	got, err := render.Screenshot(g.r, f)
	check(g.t, err)
	want, err := render.Screenshot(software.Options{Plain: true}.New(), f)
	check(g.t, err)
	compare(g.t, got, want, tolerance)
}

func TestEveryBlendMode(t *testing.T) {
	g := newForge(t)
	for mode := range render.Blend(render.BlendCount) {
		t.Log(mode)
		g.draw(wholeImage(2, mode), render.Detail{}, 1)
	}
}

func TestSourcePixelsAreExact(t *testing.T) {
	g := newForge(t)
	plane := func(step int32) render.Plane {
		return render.Plane{Origin: int32(g.Uint32()) % (256 * step), StepX: g.Int32N(2*step) - step, StepY: g.Int32N(2*step) - step}
	}
	for features := range render.Solid << 1 {
		for range 3 {
			q, d := wholeImage(2, render.Copy), render.Detail{}
			q.Features, q.Color = features, g.pixel()
			if features&render.Mapped != 0 {
				shift := 9 + g.Uint32N(22)
				q.Src = render.Box{X0: 3, Y0: 9, X1: uint16(4 + g.IntN(100)), Y1: uint16(10 + g.IntN(100))}
				d.Mapping = render.Mapping{U: plane(1 << min(shift, 22)), V: plane(1 << min(shift, 22)), Shift: shift}
			}
			for i := range d.Recolors {
				if features&render.Recolored != 0 {
					d.Recolors[i] = render.Recolor{Toward: g.pixel() | 255<<24, Weight: uint16(g.IntN(257)), Dim: uint8(g.Uint32()), ByValue: g.IntN(2) == 0}
				}
			}
			for i := range d.Shade {
				if features&render.Shaded != 0 {
					d.Shade[i] = plane(2 << 16)
				}
			}
			g.draw(q, d, 0)
		}
	}
}

// The anchor is far off the screen, so the edges' values are too large for a float
// to be exact, and each passes within a unit of some pixel.
func TestEdgesAreExact(t *testing.T) {
	g := newForge(t)
	for range 200 {
		far := g.Int32N(65535 - forgeSide)
		q := render.Quad{X: -far, Y: -far, W: 65535, H: 65535, Color: render.White, Features: render.Solid | render.Edged}
		var d render.Detail
		for range 2 {
			size := int64(1) << g.IntN(31)
			a := g.Int64N(2*size+1) - size
			b := []int64{0, a, -a, g.Int64N(2*size+1) - size}[g.IntN(4)]
			c := g.Int64N(3) - 1 - a*int64(far+g.Int32N(forgeSide)) - b*int64(far+g.Int32N(forgeSide))
			d.Edges[g.IntN(4)] = render.Edge{A: int32(a), B: int32(b), C: c}
		}
		g.draw(q, d, 0)
	}
}
