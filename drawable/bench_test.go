package drawable_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
)

// scatter adds count 32x32 sprites, sorted by y, over a rectangle of the world.
func scatter(r rig, count int, left, width, height float64) ([]id, []props) {
	random, img := rand.New(rand.NewPCG(uint64(count), 5)), r.image(punched(chart(32, 32, 0)))
	ids, all := make([]id, count), make([]props, count)
	for i := range ids {
		y := random.Float64() * height
		all[i] = props{Image: img, X: left + random.Float64()*width, Y: y, Z: y}
		ids[i] = r.sprite(id{}, all[i])
	}
	return ids, all
}

// bySize runs a benchmark at each size, with a new system.
func bySize(b *testing.B, sizes []int, run func(b *testing.B, r rig, size int)) {
	for _, size := range sizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			run(b, newRig(b), size)
		})
	}
}

// The target: at 100,000, "set" takes at most three times as long as "copy".
func BenchmarkUnchangedPushes(b *testing.B) {
	sizes := []int{1000, 100_000}
	b.Run("copy", func(b *testing.B) {
		bySize(b, sizes, func(b *testing.B, r rig, size int) {
			_, all := scatter(r, size, 0, 1280, 720)
			to := make([]props, size)
			for b.Loop() {
				copy(to, all)
			}
		})
	})
	b.Run("set", func(b *testing.B) {
		bySize(b, sizes, func(b *testing.B, r rig, size int) {
			ids, all := scatter(r, size, 0, 1280, 720)
			for b.Loop() {
				for i, d := range ids {
					if err := r.Set(d, all[i]); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	})
}

// A camera scrolls over 1,000 moving sprites, beside a world of resting ones. The
// target: each size takes at most 1.2 times as long as the one before.
func BenchmarkRestingOffScreen(b *testing.B) {
	bySize(b, []int{10_000, 100_000, 1_000_000}, func(b *testing.B, r rig, size int) {
		side := 50 * math.Sqrt(float64(size))
		scatter(r, size, 2000, side, side)
		ids, all := scatter(r, 1000, 0, 1280, 720)
		s := looking(1280, 720, view{})
		r.rebuild(s, 3)
		for tick := 0; b.Loop(); tick++ {
			for i, d := range ids {
				p := all[i]
				p.Y += float64((tick + i) % 16)
				p.Z = p.Y
				r.ok(r.Set(d, p))
			}
			s.Views[0].Center = drawable.At(float64(640+tick%64), 360)
			r.frame(s)
		}
	})
}

func BenchmarkStillFrame(b *testing.B) {
	bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
		scatter(r, size, 0, 1280, 720)
		r.frame(looking(1280, 720))
		for b.Loop() {
			r.frame(looking(1280, 720))
		}
	})
}

// Each frame gives new depths to some of the sprites, all of which are on screen.
func BenchmarkSorting(b *testing.B) {
	for _, c := range []struct {
		name  string
		every int
		depth func(*rand.Rand) float64
	}{
		{"1% even", 100, func(r *rand.Rand) float64 { return 720 * r.Float64() }},
		{"all even", 1, func(r *rand.Rand) float64 { return 720 * r.Float64() }},
		{"all in 8 layers", 1, func(r *rand.Rand) float64 { return float64(r.IntN(8)) }},
		{"all skewed", 1, func(r *rand.Rand) float64 { return math.Exp(40 * r.Float64()) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
				ids, all := scatter(r, size, 0, 1280, 720)
				random, depths := rand.New(rand.NewPCG(6, 6)), make([]float64, size+64)
				for i := range depths {
					depths[i] = c.depth(random)
				}
				r.rebuild(looking(1280, 720), 2)
				for tick := 0; b.Loop(); tick++ {
					for i := 0; i < size; i += c.every {
						all[i].Z = depths[i+tick%64]
						r.ok(r.Set(ids[i], all[i]))
					}
					r.frame(looking(1280, 720))
				}
			})
		})
	}
}

// Every sprite under a point, with all of them on screen and in a world that rests.
func BenchmarkHit(b *testing.B) {
	for _, world := range []float64{720, 16384} {
		b.Run(fmt.Sprint("world of ", world), func(b *testing.B) {
			bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
				scatter(r, size, 0, world, world)
				s := looking(1280, 720)
				r.rebuild(s, 3)
				var hits []drawable.Hit
				for tick := 0; b.Loop(); tick++ {
					hits = r.AppendHits(hits[:0], s, float64(tick*37%720), float64(tick*91%720), drawable.ByPixel)
				}
			})
		})
	}
}

func BenchmarkAcquireAndRelease(b *testing.B) {
	bySize(b, []int{1000, 100_000}, func(b *testing.B, r rig, size int) {
		ids, _ := scatter(r, size, 0, 1280, 720)
		for i := 0; b.Loop(); i = (i + 7919) % size {
			r.ok(r.Release(ids[i]))
			ids[i] = r.Acquire()
		}
	})
}
