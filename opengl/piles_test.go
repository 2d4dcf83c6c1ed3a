//go:build cgo || js

package opengl_test

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// pile adds discs of an image so many deep that what they hide is not drawn, all over the screen and
// past its edges.
func (s *stage) pile(img drawable.Image, style func(p *drawable.Props)) (ids []drawable.ID) {
	near := func(side int) float64 { return (1.2*s.rng.Float64() - 0.1) * float64(side) }
	for range 500 {
		p := drawable.Props{Image: img, X: near(s.screen.Width), Y: near(s.screen.Height), OriginX: 0.5, OriginY: 0.5}
		style(&p)
		ids = append(ids, s.add(p))
	}
	return ids
}

// drawPile is drawLike for a frame whose cores must be drawn.
func (s *stage) drawPile(tolerance int) {
	s.t.Helper()
	if got := s.drawLike(tolerance); got.Cores == 0 {
		s.t.Errorf("no core was drawn: %+v", got)
	}
}

func TestHidingChangesNoPixel(t *testing.T) {
	s := newStage(t, opengl.Options{}, 160, 120)
	turn := func(p *drawable.Props) {
		p.Rotation, p.Flip = 360*s.rng.Float64(), drawable.Flip(s.rng.IntN(4))
		p.ScaleX, p.ScaleY = drawable.Times(0.5+2*s.rng.Float64()), drawable.Times(0.5+2*s.rng.Float64())
	}
	sometimes := func(change func(p *drawable.Props)) func(p *drawable.Props) {
		return func(p *drawable.Props) {
			if s.rng.IntN(4) == 0 {
				change(p)
			}
		}
	}
	for _, c := range []struct {
		name      string
		style     func(p *drawable.Props)
		tolerance int // for the blending of several layers
	}{
		{"upright", func(*drawable.Props) {}, 0},
		{"scaled", func(p *drawable.Props) { turn(p); p.Rotation = 0 }, 0},
		{"turned", turn, 0},
		{"recoloured", sometimes(func(p *drawable.Props) { p.Tint.Amount = 50 }), 0},
		{"filtered", func(p *drawable.Props) { turn(p); p.Filter = drawable.Linear }, 4},
		{"faded", sometimes(func(p *drawable.Props) { p.Opacity = drawable.Times(0.5) }), 4},
		{"blended", sometimes(func(p *drawable.Props) { p.Blend = render.Multiply }), 4},
	} {
		t.Log(c.name)
		ids := s.pile(s.upload(s.disc(60)), c.style)
		s.drawPile(c.tolerance)
		for _, id := range ids {
			check(t, s.Release(id))
		}
	}
}

func TestACoreStaysInItsClip(t *testing.T) {
	for _, angle := range []float64{0, 20} {
		s := newStage(t, opengl.Options{}, 160, 120)
		disc := s.upload(s.disc(40))
		s.pile(disc, func(*drawable.Props) {})
		group := s.AcquireGroup()
		check(t, s.SetGroup(group, drawable.Group{Clip: drawable.ClipTo(30, 20, 70, 50)}))
		check(t, s.Set(group, drawable.Props{Rotation: angle, Z: 1}))
		for i, id := range s.pile(disc, func(p *drawable.Props) { p.Rotation = float64(s.rng.IntN(2) * 30) })[:100] {
			check(t, s.SetParent(id, group))
			if i%10 == 0 {
				check(t, s.SetShape(id, drawable.Rect{Width: 30, Height: 20}))
			}
		}
		s.drawPile(0)
	}
}

func TestAnEditedImageGetsANewCore(t *testing.T) {
	s := newStage(t, opengl.Options{}, 160, 120)
	disc := s.upload(s.disc(40))
	s.pile(disc, func(*drawable.Props) {})
	s.drawPile(0)
	check(t, s.UpdateImage(disc, image.Pt(8, 8), image.NewRGBA(image.Rect(0, 0, 4, 20))))
	s.drawPile(0)
}

func TestCoresOfAnyMappingAreSafe(t *testing.T) {
	g := newForge(t)
	const side, rim = 20, 2
	framed := render.Image{Pix: make([]render.Pixel, side*side), Width: side, Height: side, Version: 3}
	for y := rim; y < side-rim; y++ {
		for x := rim; x < side-rim; x++ {
			framed.Pix[y*side+x] = render.Pixel(g.Uint32()) | render.Pack(0, 0, 0, 255)
		}
	}
	g.frame.Images[2] = framed
	quads, details := make([]render.Quad, 40), make([]render.Detail, 40)
	for range 20 {
		for i := range quads {
			shift := 9 + g.Uint32N(18)
			plane := func() render.Plane {
				most := int32(1) << (shift - g.Uint32N(6))
				p := render.Plane{StepX: g.Int32N(2*most) - most, StepY: g.Int32N(2*most) - most}
				p.Origin = side/2<<shift - p.At(g.IntN(forgeSide), g.IntN(forgeSide))
				return p
			}
			quads[i] = wholeImage(2, render.Normal)
			quads[i].Src, quads[i].Features = render.Box{X1: side, Y1: side}, render.Mapped|render.Edged
			details[i] = render.Detail{Mapping: render.Mapping{U: plane(), V: plane(), Shift: shift}}
			details[i].Edges[g.IntN(4)] = render.Edge{A: g.Int32N(200) - 100, B: g.Int32N(200) - 100, C: g.Int64N(10_000)}
		}
		g.drawAll(quads, details, 0)
		if g.r.Stats().Cores == 0 {
			t.Fatal("no core was drawn")
		}
	}
}
