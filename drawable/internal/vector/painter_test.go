package vector

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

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
					canvas := Canvas{Pix: make([]render.Pixel, Padded(side)*side), Stride: Padded(side), White: true}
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
