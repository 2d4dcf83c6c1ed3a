package drawable_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// walker is a game's own record of a sprite.
type walker struct {
	id           drawable.ID
	x, y, dx, dy float64
	angle, scale float64
	phase        int
	flip         drawable.Flip
}

// BenchmarkFrame times the pushes and the frame build for 14,000 visible sprites at
// fractional positions. It uses only calls that every release has, so that it can be
// copied into another checkout and run side by side.
func BenchmarkFrame(b *testing.B) {
	const count = 14_000
	for _, c := range []struct {
		name string
		push func(sys *drawable.System, walkers []walker, cells *[8]drawable.Image, tick int)
	}{
		{"Moved", func(sys *drawable.System, walkers []walker, cells *[8]drawable.Image, tick int) {
			t := float64(tick % 64)
			for i := range walkers {
				w := &walkers[i]
				_ = sys.Set(w.id, drawable.Props{Image: cells[0], X: w.x + w.dx*t, Y: w.y + w.dy*t, OriginX: 0.5, OriginY: 1})
			}
		}},
		{"SortedByY", func(sys *drawable.System, walkers []walker, cells *[8]drawable.Image, tick int) {
			t := float64(tick % 64)
			for i := range walkers {
				w := &walkers[i]
				y := w.y + w.dy*t
				_ = sys.Set(w.id, drawable.Props{Image: cells[0], X: w.x + w.dx*t, Y: y, Z: y, OriginX: 0.5, OriginY: 1})
			}
		}},
		{"TurnedAndScaled", func(sys *drawable.System, walkers []walker, cells *[8]drawable.Image, tick int) {
			t := float64(tick % 64)
			for i := range walkers {
				w := &walkers[i]
				scale := drawable.Times(w.scale + t/256)
				_ = sys.Set(w.id, drawable.Props{
					Image: cells[0], X: w.x + w.dx*t, Y: w.y + w.dy*t, OriginX: 0.5, OriginY: 1,
					Rotation: w.angle + t, ScaleX: scale, ScaleY: scale,
				})
			}
		}},
		{"AnimatedHalfMirrored", func(sys *drawable.System, walkers []walker, cells *[8]drawable.Image, tick int) {
			t := float64(tick % 64)
			for i := range walkers {
				w := &walkers[i]
				cell := cells[uint(tick+w.phase)%8]
				_ = sys.Set(w.id, drawable.Props{Image: cell, X: w.x + w.dx*t, Y: w.y + w.dy*t, OriginX: 0.5, OriginY: 1, Flip: w.flip})
			}
		}},
		// With so few fields, the compiler builds the Props in place and need not copy them.
		{"MovedWithNoOrigin", func(sys *drawable.System, walkers []walker, cells *[8]drawable.Image, tick int) {
			t, cell := float64(tick%64), cells[0]
			for i := range walkers {
				w := &walkers[i]
				x, y := w.x+w.dx*t, w.y+w.dy*t
				_ = sys.Set(w.id, drawable.Props{Image: cell, X: x, Y: y})
			}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			r, random := newRig(b), rand.New(rand.NewPCG(3, 4))
			sheet := r.image(punched(chart(8*32, 32, 0)))
			var cells [8]drawable.Image
			for i := range cells {
				cells[i] = r.part(sheet, image.Rect(32*i, 0, 32*i+32, 32))
			}
			walkers := make([]walker, count)
			for i := range walkers {
				walkers[i] = walker{
					id: r.Acquire(), x: 64 + 1152*random.Float64(), y: 64 + 592*random.Float64(),
					dx: 2*random.Float64() - 1, dy: 2*random.Float64() - 1, angle: 360 * random.Float64(), scale: 0.5 + random.Float64(),
					phase: random.IntN(8), flip: drawable.Flip(random.IntN(2)),
				}
			}
			for tick := 0; b.Loop(); tick++ {
				c.push(r.System, walkers, &cells, tick)
				r.frame(looking(1280, 720))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/count, "ns/sprite")
		})
	}
}
