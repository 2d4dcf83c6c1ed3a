package drawable_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func TestMixedHistoriesTakeEveryShortcut(t *testing.T) {
	taken := map[string]int{}
	count := func(sys *drawable.System) {
		for name, n := range sys.Shortcuts() {
			taken[name] += n
		}
	}
	rendertest.Histories(t, 500, func(*testing.T) render.Renderer { return software.New() }, rendertest.Options{}, count)
	t.Log(taken)
	if !drawable.HasKernel {
		delete(taken, "spritesPlacedWide")
	}
	for name, n := range taken {
		if n == 0 && !testing.Short() {
			t.Errorf("no history took the shortcut %s", name)
		}
	}
}

func TestThePlainSystemTakesNoShortcut(t *testing.T) {
	for seed := range uint64(10) {
		scene := rendertest.Random{Seed: seed, System: drawable.Options{Plain: true, Strained: true}}.New()
		for range 30 {
			must(scene.Next())
			scene.System.Hit(scene.Screen, 9, 9, drawable.ByBox)
		}
		for name, n := range scene.System.Shortcuts() {
			if n != 0 {
				t.Errorf("seed %d took the shortcut %s %d times", seed, name, n)
			}
		}
	}
}

// awkwardProps favours the values at which rounding, or the choice of a way, is on an edge.
func awkwardProps(r *rand.Rand, images []drawable.Image) props {
	coordinate := func() float64 {
		return pick(r, float64(r.IntN(400)-100), float64(r.IntN(800))/2, float64(r.IntN(1<<17))/512, 300*r.Float64(), pick(r, 1e5, -2e5, 1e300))
	}
	scale := func() drawable.Factor {
		return times(pick(r, 1, 1, -1, 2, 0.5, 3*r.Float64(), 1e-3, 1.0000001, 200, 0))
	}
	p := props{Image: pick(r, images...), X: coordinate(), Y: coordinate(), Z: float64(r.IntN(50)), Tie: int32(r.IntN(3) - 1)}
	if r.IntN(2) == 0 {
		p.OriginX, p.OriginY, p.Flip = pick(r, 0.5, r.Float64()), pick(r, 1, r.Float64()), drawable.Flip(r.IntN(4))
	}
	if r.IntN(2) == 0 {
		p.Scale, p.ScaleX, p.ScaleY = pick(r, times(1), scale()), scale(), scale()
	}
	if r.IntN(2) == 0 {
		p.Rotation, p.PivotX = pick(r, 90, 180, -90, 360, 45, 1e-4, 2e9, 720*r.Float64()-360, 720*r.Float64()), pick(r, 0, 9*r.Float64())
	}
	if r.IntN(3) == 0 {
		p.Filter, p.Blend, p.Opacity = drawable.Filter(r.IntN(2)), pick(r, render.Normal, render.Add), times(pick(r, 1, 0.5, 0))
	}
	return p
}

func awkwardParticles(r *rand.Rand, images []drawable.Image) drawable.Particles {
	list := make([]drawable.Particle, 200)
	for i := range list {
		p := awkwardProps(r, images)
		list[i] = drawable.Particle{
			X: p.X, Y: p.Y, Image: p.Image, Scale: p.Scale, ScaleX: p.ScaleX, ScaleY: p.ScaleY,
			Rotation: p.Rotation, Opacity: p.Opacity, Flip: p.Flip, Blend: p.Blend,
		}
	}
	return drawable.Particles{List: list}
}

// The vector kernel and the short ways in Go must give the very quads that the plain system does.
func TestEveryWayOfPlacingGivesTheSameQuads(t *testing.T) {
	options := []drawable.Options{{Plain: true}, {}, {Portable: true}}
	var listings [3][][]placed
	for which, o := range options {
		r, random := rig{o.NewSystem(), t}, rand.New(rand.NewPCG(7, 7))
		sheet := r.image(chart(70, 40, 0))
		images := []drawable.Image{sheet, r.part(sheet, image.Rect(3, 5, 35, 37)), r.part(sheet, image.Rect(9, 9, 10, 10)), r.image(chart(5000, 2, 0)), {}}
		var ids []id
		for range 1500 {
			ids = append(ids, r.Add(id{}, awkwardProps(random, images)))
		}
		for range 200 {
			side := func() float64 { return pick(random, 0, 1, 40*random.Float64(), 6000) }
			ids = append(ids, r.Add(id{}, awkwardProps(random, images)))
			r.ok(r.SetShape(ids[len(ids)-1], drawable.Rect{Width: side(), Height: side()}))
		}
		emitter := r.Acquire()
		v := view{}
		for frame := range 90 {
			r.ok(r.Set(emitter, props{Image: sheet, OriginX: 0.5, Rotation: pick(random, 0, 0, 30.0), Filter: drawable.Filter(random.IntN(2))}))
			r.ok(r.SetShape(emitter, awkwardParticles(random, images)))
			// A sprite keeps its kind of quad while it only moves, which the kernel needs in order to take it.
			for _, d := range ids[:random.IntN(len(ids))] {
				if random.IntN(8) == 0 {
					r.ok(r.Set(d, awkwardProps(random, images)))
				} else {
					r.edit(d, func(p *props) { p.X, p.Z = p.X+pick(random, 1, -0.5, random.Float64()-0.5), p.Z+1 })
				}
			}
			if frame%6 == 0 {
				v = view{Zoom: times(pick(random, 1, 1, 2, 0.7)), Rotation: pick(random, 0, 0, 0, 90, 20.0), Snap: random.IntN(2) == 0}
			}
			v.Center = drawable.At(150+pick(random, 0, 1, random.Float64()), 150)
			f := r.frame(looking(300, 300, v))
			r.wellFormed(f)
			listings[which] = append(listings[which], listing(f))
		}
		if wide := r.Shortcuts()["spritesPlacedWide"]; (wide > 10_000) != (drawable.HasKernel && o == drawable.Options{}) {
			t.Errorf("with %+v the kernel placed %d sprites", o, wide)
		} else if wide > 0 {
			t.Log(wide, "sprites were placed with the kernel")
		}
	}
	for which := 1; which < len(options); which++ {
		for frame, want := range listings[0] {
			got := listings[which][frame]
			if slices.Equal(got, want) {
				continue
			}
			i := 0
			for i < min(len(got), len(want))-1 && got[i] == want[i] {
				i++
			}
			t.Fatalf("with %+v, frame %d has %d quads, want %d. Number %d is\n%+v, want\n%+v", options[which], frame, len(got), len(want), i, got[i], want[i])
		}
	}
}
