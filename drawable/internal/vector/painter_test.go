package vector

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

func randomInk(random *rand.Rand) Ink {
	colour := func() color.NRGBA {
		return color.NRGBA{R: uint8(random.Uint32()), G: 99, A: uint8(min(random.IntN(400), 255))}
	}
	kind := []InkKind{NoInk, SolidInk, SolidInk, SolidInk, LinearInk}[random.IntN(5)]
	return Ink{Shading{Kind: kind, Color: colour(), To: geom.V(200, 90)}, []Stop{{0, colour()}, {1, colour()}}}
}

// randomFigure reaches past a tile, and has many points on the borders of its blocks.
func randomFigure(random *rand.Rand) *Figure {
	f := &Figure{Fill: randomInk(random), Stroke: randomInk(random), EvenOdd: random.IntN(2) == 0, Hard: random.IntN(4) == 0}
	f.Pen = Pen{Width: float64(int(1) << random.IntN(8)), MiterLimit: 4, Join: Join(random.IntN(3))}
	if f.Fill.Kind == NoInk {
		f.Stroke.Kind = SolidInk
	}
	next := func(last float64) float64 {
		return [...]float64{last, float64(16 * (random.IntN(24) - 4)), 500*random.Float64() - 120}[random.IntN(3)]
	}
	var at geom.Vec
	point := func() geom.Vec {
		at = geom.V(next(at.X), next(at.Y))
		return at
	}
	f.Outline.MoveTo(point())
	for range 2 + random.IntN(6) {
		if random.IntN(4) == 0 {
			f.Outline.CubicTo(point(), point(), point())
		} else {
			f.Outline.LineTo(point())
		}
	}
	return f
}

// paintInBlocks returns what a survey and its painted blocks make of a canvas, and how many pixels had no need of painting.
func paintInBlocks(p *Painter, c Canvas, f *Figure, allInk bool) (pix []render.Pixel, solid int) {
	pix, stride := slices.Repeat([]render.Pixel{1}, len(c.Pix)), c.Stride
	s := p.Survey(&c, f, allInk)
	s.EachSolid(c.Size, func(r image.Rectangle, colour render.Pixel) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(pix[y*stride+r.Min.X:], slices.Repeat([]render.Pixel{colour}, r.Dx()))
		}
		solid += r.Dx() * r.Dy()
	})
	c.Blocks, c.Stride = s.Painted, coverage.StripWidth
	c.Pix = make([]render.Pixel, s.Rows(c.Size)*c.Stride)
	if len(c.Pix) > 0 {
		p.Paint(&c, f)
	}
	s.Painted.EachRun(c.Size, false, func(r image.Rectangle) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(pix[y*stride+r.Min.X:], c.Pix[:r.Dx()])
			c.Pix = c.Pix[c.Stride:]
		}
	})
	return pix, solid
}

func TestPaintingInBlocksChangesNoPixel(t *testing.T) {
	painters := [...]*Painter{NewPainter(false), NewPainter(true)}
	var allPixels, solidPixels int
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		f, c := randomFigure(random), Canvas{Stride: coverage.SurveySide}
		side := func() int { return min(1+random.IntN(400), coverage.SurveySide) }
		c.Size, c.Matrix = image.Pt(side(), side()), geom.Identity()
		c.Pix = make([]render.Pixel, c.Stride*c.Size.Y)
		NewPainter(true).Paint(&c, f)

		got, solid := paintInBlocks(painters[seed%2], c, f, seed%5 == 0)
		for y := range c.Size.Y {
			if !slices.Equal(got[y*c.Stride:][:c.Size.X], c.Pix[y*c.Stride:][:c.Size.X]) {
				t.Fatalf("seed %d: row %d differs", seed, y)
			}
		}
		allPixels, solidPixels = allPixels+c.Size.X*c.Size.Y, solidPixels+solid
	}
	if solidPixels < allPixels/2 {
		t.Errorf("only %d of %d pixels needed no painting", solidPixels, allPixels)
	}
}

// BenchmarkPaint turns each figure by another angle each time, so that no branch is learned.
func BenchmarkPaint(b *testing.B) {
	const oval = "M1 0C1 .44 .55 .8 0 .8S-1 .44-1 0-.55-.8 0-.8 1-.44 1 0z"
	const star = "M1 0 .32 .24 .31 .95-.12 .38-.81 .59-.4 0-.81-.59-.12-.38 .31-.95 .32-.24z"
	ink := Ink{Shading: Shading{Kind: SolidInk}}
	for _, plain := range []bool{false, true} {
		for _, radius := range []float64{16, 120} {
			for _, c := range []struct {
				name, data string
				figure     Figure
			}{
				{"star", star, Figure{Fill: ink}},
				{"oval", oval, Figure{Fill: ink}},
				{"stroke", oval, Figure{Stroke: ink, Pen: Pen{Width: 2 / radius, Join: RoundJoin}}},
			} {
				b.Run(fmt.Sprintf("plain=%v/%v/%s", plain, radius, c.name), func(b *testing.B) {
					c.figure.Outline, _ = Parse(c.data)
					side, p, random := 2*int(radius)+4, NewPainter(plain), rand.New(rand.NewPCG(1, 1))
					canvas := Canvas{Pix: make([]render.Pixel, coverage.Padded(side)*side), Stride: coverage.Padded(side), White: true}
					canvas.Size, canvas.Origin = image.Pt(side, side), geom.V(radius+2, radius+2)
					for b.Loop() {
						canvas.Matrix = geom.Turn(360 * random.Float64()).After(geom.Scaling(radius, radius))
						p.Paint(&canvas, &c.figure)
					}
				})
			}
		}
	}
}
