package plan

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/render"
)

type draw struct {
	box      render.Box
	material Material
	flat     render.Flat
}

func randomRect(rng *rand.Rand, in image.Rectangle, side int) image.Rectangle {
	at := in.Min.Add(image.Pt(rng.IntN(in.Dx()), rng.IntN(in.Dy())))
	return image.Rect(0, 0, 1+rng.IntN(side), 1+rng.IntN(side)).Add(at).Intersect(in)
}

func randomDraws(rng *rand.Rand, n int, in image.Rectangle, side int, materials uint32) []draw {
	draws := make([]draw, n)
	for i := range draws {
		id := rng.Uint32N(materials)
		draws[i] = draw{box: render.BoxOf(randomRect(rng, in, side)), material: Material{ID: id, Exclusive: id%3 == 2}}
	}
	return draws
}

func (p *Planner) plan(bounds image.Rectangle, draws []draw) ([]uint32, []Run) {
	p.Start(bounds)
	for _, d := range draws {
		p.Add(d.box, d.material, d.flat)
	}
	return p.Finish()
}

func verify(draws []draw, order []uint32, runs []Run) error {
	place, runOf := slices.Repeat([]int{-1}, len(draws)), make([]int, len(draws))
	for r, run := range runs {
		for k := run.Start; k < run.End; k++ {
			place[order[k]], runOf[order[k]] = k, r
			if draws[order[k]].material != run.Material {
				return fmt.Errorf("draw %d is in a run of another material", order[k])
			}
		}
	}
	if len(order) != len(draws) || slices.Contains(place, -1) {
		return fmt.Errorf("%v is not an order of %d draws", order, len(draws))
	}
	for j, later := range draws {
		for i, earlier := range draws[:j] {
			if earlier.box.Rect().Overlaps(later.box.Rect()) && (place[i] > place[j] || runOf[i] == runOf[j] && later.material.Exclusive) {
				return fmt.Errorf("draws %d and %d overlap, but are swapped or share an exclusive run", i, j)
			}
		}
	}
	return nil
}

// Each member keeps to a column of its own, so the promise holds; sets and loose draws overlap freely.
func TestKeptPromisesKeepTheOrder(t *testing.T) {
	var p Planner
	bounds := image.Rect(0, 0, 200, 40)
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 1))
		var draws []draw
		for set := range uint32(4) {
			draws = append(draws, randomDraws(rng, rng.IntN(3)*3, bounds, 60, 4)...)
			for member := range 5 {
				for _, d := range randomDraws(rng, rng.IntN(5), image.Rect(40*member, 0, 40*member+40, 40), 40, 4) {
					d.flat = render.Flat{Set: set + 1, Member: uint32(member)}
					draws = append(draws, d)
				}
			}
		}
		p.KeepOrder = seed%5 == 0
		order, runs := p.plan(bounds, draws)
		if err := verify(draws, order, runs); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestOverlappingDrawsKeepTheirOrder(t *testing.T) {
	var p Planner
	p.grid.base = math.MaxUint32/2 - 10_000 // so that the stamps start over on the way
	for seed := range uint64(600) {
		rng := rand.New(rand.NewPCG(seed, 0))
		side := []int{12, 100, 1000, 16000}[rng.IntN(4)]
		bounds := image.Rect(0, 0, side, side).Add(image.Pt(rng.IntN(50), rng.IntN(50)))
		draws := randomDraws(rng, rng.IntN(200), bounds, 1+side>>rng.IntN(5), 1+rng.Uint32N(9))
		p.KeepOrder = seed%3 == 0
		order, runs := p.plan(bounds, draws)
		if err := verify(draws, order, runs); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if p.KeepOrder && !slices.IsSorted(order) {
			t.Fatalf("seed %d: the order was not kept", seed)
		}
	}
}

func TestTouchingWidgetsTakeARunForEachPart(t *testing.T) {
	for _, pitch := range []int{3, 13, 32} {
		bounds := image.Rect(0, 0, 1920, 1080)
		draws := []draw{{box: render.BoxOf(bounds)}}
		for i := range 1000 {
			for part := range 3 {
				box := image.Rect(part, part, pitch, pitch).Add(image.Pt(i%40, i/40).Mul(pitch))
				draws = append(draws, draw{box: render.BoxOf(box), material: Material{ID: uint32(1 + part), Exclusive: part == 1}})
			}
		}
		if _, runs := new(Planner).plan(bounds, draws); len(runs) != 4 {
			t.Errorf("pitch %d: %d runs, want the background and three", pitch, len(runs))
		}
	}
}

func TestSieveFindsJustWhatIsNear(t *testing.T) {
	rng, bounds := rand.New(rand.NewPCG(1, 0)), image.Rect(5, 9, 640, 480)
	var s Sieve
	for n := range SieveSize + 1 {
		rects := make([]image.Rectangle, n)
		for i := range rects {
			rects[i] = randomRect(rng, bounds, 100)
		}
		s.Fill(rects, bounds.Max)
		for range 100 {
			box := randomRect(rng, bounds, 100)
			for i, r := range rects {
				if near := s.Near(render.BoxOf(box))>>i&1 != 0; r.Overlaps(box) && !near || near && !r.Inset(-band).Overlaps(box) {
					t.Fatalf("%v near %v is %v", r, box, near)
				}
			}
		}
	}
}

func BenchmarkPlan(b *testing.B) {
	bounds := image.Rect(0, 0, 1280, 720)
	for _, n := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var p Planner
			draws := randomDraws(rand.New(rand.NewPCG(1, 0)), n, bounds, 48, 3)
			for b.Loop() {
				p.plan(bounds, draws)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/draw")
		})
	}
}
