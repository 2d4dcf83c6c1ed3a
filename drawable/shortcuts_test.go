package drawable_test

import (
	"fmt"
	"image"
	"math"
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
		delete(taken, "particlesPlacedWide")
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
		v := view{}
		for frame := range 90 {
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
		wantSameListings(t, options[which], listings[which], listings[0])
	}
}

func wantSameListings(t *testing.T, o drawable.Options, listings, reference [][]placed) {
	t.Helper()
	for frame, want := range reference {
		got := listings[frame]
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Fatalf("with %+v, quad %d of frame %d is\n%+v, want\n%+v", o, i, frame, got[i], want[i])
			}
		}
		if len(got) != len(want) {
			t.Fatalf("with %+v, frame %d has %d quads, want %d", o, frame, len(got), len(want))
		}
	}
}

// someParticle is mostly one that the kernel takes. Only a fancy one may be more than a plain copy.
func someParticle(r *rand.Rand, usual, unusual []drawable.Image, fancy bool) drawable.Particle {
	if r.IntN(60) == 0 {
		p := awkwardProps(r, slices.Concat(usual, unusual))
		return drawable.Particle{
			X: p.X, Y: p.Y, Image: p.Image, Scale: p.Scale, ScaleX: p.ScaleX, ScaleY: p.ScaleY, Rotation: p.Rotation,
			Opacity: times(pick(r, 1, 1, math.NaN(), math.Inf(-1))), Flip: pick(r, p.Flip, 4), Blend: pick(r, p.Blend, render.BlendCount),
		}
	}
	coordinate := func() float64 { return pick(r, float64(r.IntN(620)-10)/2, 305*r.Float64()) }
	channel := func() uint8 { return uint8(r.IntN(256)) }
	c := drawable.Particle{X: coordinate(), Y: coordinate(), Image: pick(r, usual...), Blend: pick(r, render.Normal, render.Normal, render.Screen)}
	if r.IntN(3) == 0 {
		c.Opacity = times(pick(r, r.Float64(), r.Float64(), (float64(r.IntN(255))+0.5)/255, 1, 7, pick(r, 0, -1, 1e-9)))
		c.Color = pick(r, drawable.Color{}, drawable.RGBA(channel(), channel(), channel(), channel()))
	}
	if fancy && r.IntN(4) != 0 {
		c.Scale, c.ScaleY = times(pick(r, 1, 1+r.Float64())), times(pick(r, 1, 1.5, -2))
		c.Rotation, c.Flip = pick(r, 0, 720*r.Float64()-360), drawable.Flip(r.IntN(4))
	}
	return c
}

// The kernel must also give new versions to the same quads as Go does, or the damage would differ.
func TestEveryWayOfPlacingParticlesGivesTheSameFrames(t *testing.T) {
	options := []drawable.Options{{Plain: true}, {}, {Portable: true}}
	var listings [3][][]placed
	var summaries, versions [3][]string
	for which, o := range options {
		r, random := rig{o.NewSystem(), t}, rand.New(rand.NewPCG(8, 8))
		sheet, released := r.image(chart(30, 20, 0)), r.image(chart(2, 2, 0))
		r.ok(r.ReleaseImage(released))
		usual := []drawable.Image{{}, {}, sheet, r.part(sheet, image.Rect(3, 5, 15, 17))}
		disc := must(r.AddImageWithPath(chart(8, 8, 0), drawable.ImagePath{Path: path{Contours: drawable.Circle(4, 4, 3), Fill: white}}))
		unusual := []drawable.Image{released, disc, r.target(looking(9, 9, view{Layers: []id{r.AcquireGroup()}})), r.image(chart(0, 0, 0))}
		emitter, list, v := r.Acquire(), make([]drawable.Particle, 403), view{}
		for frame := range 240 {
			fancy := frame/8%2 == 1
			if frame%8 == 0 {
				r.ok(r.Set(emitter, props{
					Image: usual[2+random.IntN(2)], X: random.Float64(), OriginX: 0.5, OriginY: random.Float64(), Rotation: pick(random, 0, 0, 0, 30.0),
					Filter: pick(random, drawable.Nearest, drawable.Nearest, drawable.Linear), Blend: pick(random, render.Normal, render.Add),
					Color: pick(random, drawable.Color{}, drawable.RGBA(250, 99, 7, 200)),
				}))
				v = view{Zoom: times(pick(random, 1, 1, 1, 1.25)), Snap: random.IntN(2) == 0}
			}
			for i := range list {
				if frame%8 == 0 || random.IntN(4) == 0 {
					list[i] = someParticle(random, usual, unusual, fancy)
				}
			}
			r.ok(r.SetShape(emitter, drawable.Particles{List: list[:len(list)-pick(random, 0, 0, 0, 11)]}))
			v.Center = drawable.At(150+pick(random, 0, 0, 1, random.Float64()), 150)
			f := must(r.Frame(looking(300, 300, v)))
			r.wellFormed(f)
			listings[which] = append(listings[which], listing(f))
			summaries[which] = append(summaries[which], fmt.Sprint(f.Requires, len(r.Faults())))
			versions[which] = append(versions[which], fmt.Sprint(f.Versions))
		}
		if wide := r.Shortcuts()["particlesPlacedWide"]; (wide > 20_000) != (drawable.HasKernel && o == drawable.Options{}) {
			t.Errorf("with %+v the kernel placed %d particles", o, wide)
		} else if wide > 0 {
			t.Log(wide, "particles were placed with the kernel")
		}
	}
	for which := 1; which < len(options); which++ {
		wantSameListings(t, options[which], listings[which], listings[0])
		if !slices.Equal(summaries[which], summaries[0]) {
			t.Errorf("with %+v the frames' needs and numbers of faults are\n%q, want\n%q", options[which], summaries[which], summaries[0])
		}
	}
	if !slices.Equal(versions[1], versions[2]) {
		t.Error("the kernel and Go give their quads different versions")
	}
}
