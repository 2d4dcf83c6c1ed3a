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

// BenchmarkParticles times setting 14,000 visible particles that all move, and the frame build.
func BenchmarkParticles(b *testing.B) {
	b.Run("Moved", func(b *testing.B) { benchmarkParticles(b, 0) })
	b.Run("Turned", func(b *testing.B) { benchmarkParticles(b, 360) })
}

func benchmarkParticles(b *testing.B, mostDegrees float64) {
	const count = 14_000
	r, random := newRig(b), rand.New(rand.NewPCG(3, 4))
	emitter, list := r.sprite(id{}, props{Image: r.image(punched(chart(8, 8, 0)))}), make([]drawable.Particle, count)
	for i := range list {
		list[i] = drawable.Particle{X: 1200 * random.Float64(), Y: 700 * random.Float64(), Rotation: mostDegrees * random.Float64()}
	}
	for tick := 0; b.Loop(); tick++ {
		step := float64(tick/32%2*2 - 1)
		for i := range list {
			list[i].X += step
		}
		check(r.SetShape(emitter, drawable.Particles{List: list}))
		r.frame(looking(1280, 720))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/count, "ns/sprite")
}

// BenchmarkRects times pushing 14,000 visible rectangles that all move, and the frame build.
func BenchmarkRects(b *testing.B) {
	r, random := newRig(b), rand.New(rand.NewPCG(3, 4))
	walkers := make([]walker, 14_000)
	for i := range walkers {
		walkers[i] = walker{id: r.Acquire(), x: 1200 * random.Float64(), y: 700 * random.Float64()}
		check(r.SetShape(walkers[i].id, drawable.Rect{Width: 12, Height: 3}))
	}
	for tick := 0; b.Loop(); tick++ {
		for _, w := range walkers {
			_ = r.Set(w.id, drawable.Props{X: w.x + float64(tick%64), Y: w.y, Color: drawable.RGB(200, 40, 40)})
		}
		r.frame(looking(1280, 720))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(walkers)), "ns/rect")
}

// BenchmarkWorld times a camera that pans over 100,000 still sprites and 1,000 that move, all sorted by y.
func BenchmarkWorld(b *testing.B) {
	const side = 16384
	r := newRig(b)
	scatter(r, 100_000, 0, side, side)
	ids, all := scatter(r, 1000, 0, side, side)
	s := looking(1280, 720, view{})
	r.rebuild(s, 3)
	for tick := 0; b.Loop(); tick++ {
		for i, d := range ids {
			p := &all[i]
			y := p.Y + float64(tick%64)
			_ = r.Set(d, props{Image: p.Image, X: p.X, Y: y, Z: y})
		}
		s.Views[0].Center = drawable.At(float64(1000+3*(tick%4000)), float64(1000+2*(tick%4000)))
		r.frame(s)
	}
}

// BenchmarkTiles times a camera that pans over a tile map.
func BenchmarkTiles(b *testing.B) {
	r, s := newRig(b), looking(1280, 720, view{})
	grid := drawable.Tiles{Columns: 300, CellWidth: 32, CellHeight: 32, Cells: make([]drawable.Tile, 300*300)}
	img := r.image(chart(32, 32, 0))
	for i := range grid.Cells {
		grid.Cells[i].Image = img
	}
	r.shape(id{}, props{}, grid)
	for tick := 0; b.Loop(); tick++ {
		s.Views[0].Center = drawable.At(float64(1000+3*(tick%2000)), float64(1000+2*(tick%2000)))
		r.frame(s)
	}
}
