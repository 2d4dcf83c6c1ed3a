package software_test

import (
	"bytes"
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

// history returns the frames of a seeded scene: most are random, and the others are
// piles of sprites, a scrolling world or a few sprites over a backdrop.
func history(seed uint64) func(frame int) *render.Frame {
	switch seed % 7 {
	case 3:
		return newPiles(seed, 120, 70, 60).next
	case 4:
		return newPiles(seed, 400, 300, 100).scrolling()
	case 6:
		return newPiles(seed, 200, 120, 0).overBackdrop(30)
	}
	scene := rendertest.Random{Seed: seed, Shaders: seed%3 == 0}.New()
	return func(int) *render.Frame { return must(scene.Next()) }
}

func TestEveryShortcutRunsAndChangesNoPixel(t *testing.T) {
	seeds, sets, taken := 120, instructionSets(), map[string]int{}
	if testing.Short() {
		seeds = 28
	}
	for seed := range seeds {
		options := software.Options{
			Threads: []int{2, 1, 3, 5, 2}[seed%5], InstructionSet: sets[seed/2%len(sets)],
			PreparedBytes: []int{1, 0, 60_000}[seed%3], SurfaceBytes: []int{1, 20_000, 0, 60_000}[seed/3%4],
		}
		r, plain, next := options.NewEager(seed), software.Options{Plain: true}.New(), history(uint64(seed))
		for frame := range 50 {
			f := *next(frame)
			if seed%11 == 5 {
				f.Region = f.Region.Inset(frame / 10 * 3)
			}
			if !bytes.Equal(must(render.Screenshot(r, &f)).Pix, must(render.Screenshot(plain, &f)).Pix) {
				t.Fatalf("seed %d, frame %d differs from the plain path", seed, frame)
			}
		}
		for name, count := range r.Shortcuts() {
			taken[name] += count
		}
		for name, count := range plain.Shortcuts() {
			if count > 0 && name != "dropping surfaces" {
				t.Fatalf("the plain path took a shortcut: %s", name)
			}
		}
	}
	t.Log(taken)
	for name, count := range taken {
		if count == 0 {
			t.Errorf("no history reached %s", name)
		}
	}
}

// Eager renderers show that the shortcuts are right. This shows that the defaults take them.
func TestDefaultsTakeTheShortcuts(t *testing.T) {
	r := software.Options{Threads: 2}.New()
	for _, next := range []func(int) *render.Frame{newPiles(1, 640, 360, 5000).next, newPiles(2, 700, 300, 0).overBackdrop(250)} {
		for frame := range 7 {
			must(r.Draw(next(frame)))
		}
	}
	taken := r.Shortcuts()
	for _, name := range []string{
		"planning on threads", "painting on threads", "prepared copies", "measured shapes", "sprite lists",
		"occlusion", "occlusion of lists", "restoring the backdrop",
	} {
		if taken[name] == 0 {
			t.Errorf("the defaults never reached %s", name)
		}
	}
}

func TestPixelsThatKeepChangingAreNotClassified(t *testing.T) {
	sys, r := drawable.NewSystem(), software.New()
	var ids []drawable.ID
	for i := range 100 {
		ids = append(ids, sys.Acquire())
		must(0, sys.SetShape(ids[i], drawable.Path{Contours: drawable.Ellipse(0, 0, 100, 90), Fill: drawable.RGB(255, 0, 0)}))
	}
	draw := func(x, turn int) (occluded int) {
		for i, id := range ids {
			must(0, sys.Set(id, drawable.Props{X: float64(100 + x), Y: 100, Rotation: float64(i + 100*turn)}))
		}
		must(r.Draw(must(sys.Frame(drawable.Screen{Width: 200, Height: 200}))))
		return r.Shortcuts()["occlusion"]
	}
	for turn := range 3 {
		if draw(0, turn) > 0 {
			t.Fatal("the renderer looked for what turning paths hide")
		}
	}
	draw(1, 2)
	if draw(2, 2) == 0 {
		t.Error("the renderer never looked for what resting paths hide")
	}
}

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// memoryOf closes r, and returns how much that freed.
func memoryOf(r *software.Renderer) int64 {
	before := liveBytes()
	must(0, r.Close())
	return before - liveBytes()
}

func TestMemoryFallsBackAfterABurst(t *testing.T) {
	const mebibyte = 1 << 20
	p := newPiles(0, 320, 200, 0)
	sys := p.sys
	big := must(sys.AddImage(blob(p.rng, 300, 300, false)))
	for name, burst := range map[string]func(parent drawable.ID, i int){
		"sprites": func(parent drawable.ID, i int) {
			for k := range 1000 {
				sys.Add(parent, drawable.Props{Image: p.images[1], X: float64(k % 320), Y: float64(i), Rotation: float64(k)})
			}
		},
		"prepared looks": func(parent drawable.ID, i int) {
			sys.Add(parent, drawable.Props{Image: big, Color: drawable.RGB(255, 255, uint8(i))})
		},
		"targets": func(parent drawable.ID, _ int) {
			sys.Add(parent, drawable.Props{Image: must(sys.AddTarget(drawable.Screen{Width: 400, Height: 400, Views: []drawable.View{{Layers: []drawable.ID{sys.AcquireGroup()}}}}))})
		},
	} {
		during, after, parent := software.New(), software.New(), sys.AcquireGroup()
		for i := range 60 {
			burst(parent, i)
		}
		for frame := range 24 {
			must(0, sys.Set(parent, drawable.Props{X: float64(frame)}))
			f := must(sys.Frame(p.screen))
			must(during.Draw(f))
			must(after.Draw(f))
		}
		must(0, sys.Release(parent))
		for range 1100 {
			must(after.Draw(must(sys.Frame(p.screen))))
		}
		if peak, kept := memoryOf(during), memoryOf(after); peak < 8*mebibyte || kept > mebibyte {
			t.Errorf("%s: the renderer took %d bytes and kept %d, want over 8 MiB and under 1", name, peak, kept)
		}
	}
}

func TestSurfacesKeepToTheirBudget(t *testing.T) {
	const budget, groups = 4 << 20, 40
	sys, screen := drawable.NewSystem(), drawable.Screen{Width: 640, Height: 400}
	for i := range groups {
		group := sys.AddGroup(drawable.ID{}, drawable.Props{Opacity: drawable.Times(0.5)})
		must(0, sys.SetShape(sys.Add(group, drawable.Props{}), drawable.Line{X0: float64(i), X1: 640, Y1: 400}))
	}
	f, r := must(sys.Frame(screen)), software.Options{SurfaceBytes: budget}.New()
	if !bytes.Equal(must(render.Screenshot(r, f)).Pix, must(render.Screenshot(software.New(), f)).Pix) {
		t.Error("the budget changed the picture")
	}
	if counted, held := r.Usage().SurfaceBytes, memoryOf(r); counted > budget || held > 2*budget {
		t.Errorf("the renderer counts %d bytes and holds %d, with a budget of %d", counted, held, budget)
	}
	runtime.KeepAlive(sys)
}

func TestAnUnknownInstructionSetIsAnError(t *testing.T) {
	f := newPiles(0, 8, 8, 1).next(0)
	if _, err := (software.Options{InstructionSet: "AVX-2"}).New().Draw(f); err == nil || !strings.Contains(err.Error(), "AVX-2") {
		t.Errorf("got %v, want an error that names the set", err)
	}
	for _, set := range []software.InstructionSet{software.AVX2, software.NEON} { // no processor has both
		if shot := must(render.Screenshot(software.Options{InstructionSet: set}.New(), f)); shot.Rect != image.Rect(0, 0, 8, 8) {
			t.Errorf("%s drew %v", set, shot.Rect)
		}
	}
}

// Sprites seldom reach every edge, so the damage is a little less than the screen.
func TestABackdropIsRestoredUnderDamageThatIsNearlyWhole(t *testing.T) {
	next, r := newPiles(2, 700, 300, 0).overBackdrop(100), software.New()
	for frame := range 4 {
		f := *next(frame)
		f.Passes = []render.Pass{*f.Screen()}
		f.Screen().Damage = []image.Rectangle{f.Region.Inset(1)}
		must(r.Draw(&f))
	}
	if r.Shortcuts()["restoring the backdrop"] == 0 {
		t.Error("the backdrop was copied in full")
	}
}
