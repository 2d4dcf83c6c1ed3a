package drawable_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// glider is a system of one oblong, with an empty group to move it to.
type glider struct {
	t         *testing.T
	sys       *drawable.System
	id, group drawable.ID
	screen    drawable.Screen
}

func newGlider(t *testing.T, o drawable.Options) *glider {
	g := &glider{t: t, sys: o.NewSystem(), screen: drawable.Screen{Width: 64, Height: 64, Views: []drawable.View{{Center: drawable.At(0, 0)}}}}
	g.group = g.sys.AcquireGroup()
	g.acquire()
	return g
}

func (g *glider) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *glider) acquire() {
	g.id = g.sys.Acquire()
	g.check(g.sys.SetShape(g.id, drawable.Rect{Width: 9, Height: 4}))
}

func (g *glider) picture(f *render.Frame, err error) []byte {
	g.t.Helper()
	g.check(err)
	r := software.New()
	defer r.Close()
	picture, err := render.Screenshot(r, f)
	g.check(err)
	return picture.Pix
}

func TestInterpolation(t *testing.T) {
	type props = drawable.Props
	type view = drawable.View
	times, at := drawable.Times, drawable.At
	still := [3]view{{Center: at(0, 0)}, {Center: at(0, 0)}, {Center: at(0, 0)}}
	jump := [3]props{{X: -16}, {X: 16}, {X: 16}}
	for name, c := range map[string]struct {
		// Each has the first step, the second, and what a quarter of the way must look like.
		props   [3]props
		views   [3]view
		between func(*glider)
	}{
		"position":        {[3]props{{X: -16, Y: 8}, {X: 16}, {X: -8, Y: 6}}, still, nil},
		"scale":           {[3]props{{ScaleY: times(5)}, {Scale: times(3)}, {Scale: times(1.5), ScaleY: times(4)}}, still, nil},
		"rotation":        {[3]props{{Rotation: 20}, {Rotation: 140}, {Rotation: 50}}, still, nil},
		"the shorter way": {[3]props{{Rotation: 340}, {Rotation: 20}, {Rotation: -10}}, still, nil},
		"mirroring":       {[3]props{{ScaleX: times(2)}, {ScaleX: times(-2)}, {ScaleX: times(-2)}}, still, nil},
		"colour":          {[3]props{{}, {X: 8, Color: drawable.RGB(9, 0, 0)}, {X: 2, Color: drawable.RGB(9, 0, 0)}}, still, nil},
		"coming to sight": {[3]props{{X: -16, Hidden: true}, {X: 16}, {X: 16}}, still, nil},
		"after a fault":   {[3]props{{X: math.NaN()}, {X: 16}, {X: 16}}, still, nil},
		"teleporting":     {jump, still, func(g *glider) { g.check(g.sys.Teleport(g.id)) }},
		"a new parent":    {jump, still, func(g *glider) { g.check(g.sys.SetParent(g.id, g.group)) }},
		"a reused slot":   {jump, still, func(g *glider) { g.check(g.sys.Release(g.id)); g.acquire() }},
		"camera": {views: [3]view{
			{Center: at(8, 0), Rotation: 350}, {Center: at(0, 4), Zoom: times(5), Rotation: 30}, {Center: at(6, 1), Zoom: times(2)},
		}},
		"another viewport": {views: [3]view{
			{Center: at(8, 0)}, {Center: at(0, 0), Viewport: image.Rect(0, 0, 40, 40)}, {Center: at(0, 0), Viewport: image.Rect(0, 0, 40, 40)},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			g, plain := newGlider(t, drawable.Options{}), newGlider(t, drawable.Options{Plain: true})
			push := func(g *glider, i int) {
				_ = g.sys.Set(g.id, c.props[i])
				g.screen.Views[0] = c.views[i]
			}
			expect := func(got []byte, i int, what string) {
				t.Helper()
				push(plain, i)
				if !slices.Contains(got, 255) || !slices.Equal(got, plain.picture(plain.sys.Frame(plain.screen))) {
					t.Errorf("the picture %s is empty or wrong", what)
				}
			}
			in := g.sys.NewInterpolator()
			push(g, 0)
			in.Step(g.screen)
			g.picture(in.Frame(g.screen, 0.5))
			if c.between != nil {
				c.between(g)
			}
			push(g, 1)
			g.picture(g.sys.Frame(g.screen)) // as for a screenshot in the middle of a step
			in.Step(g.screen)
			g.picture(in.Frame(g.screen, 0.125))
			expect(g.picture(in.Frame(g.screen, 0.25)), 2, "between the steps")
			if pushed, _ := g.sys.Props(g.id); pushed != c.props[1] || g.screen.Views[0].Center != c.views[1].Center {
				t.Errorf("the props became %+v, and the view %+v", pushed, g.screen.Views[0])
			}
			in.Step(g.screen)
			expect(g.picture(in.Frame(g.screen, 0.25)), 1, "after a step of rest")
		})
	}
}

func TestAnImageOfAnotherSizeJumpsOnlyIfPlacedByItsCorner(t *testing.T) {
	for origin, wantX := range map[float64]float64{0: 16, 0.5: 8} {
		g := newGlider(t, drawable.Options{})
		id, in := g.sys.Acquire(), g.sys.NewInterpolator()
		for step, width := range []int{4, 6} {
			img, err := g.sys.AddImage(image.NewGray(image.Rect(0, 0, width, 4)))
			g.check(err)
			g.check(g.sys.Set(id, drawable.Props{Image: img, X: float64(16 * step), Y: 10, OriginX: origin}))
			in.Step(g.screen)
		}
		got := g.picture(in.Frame(g.screen, 0.5))
		g.check(g.sys.Move(id, wantX, 10, 0))
		if !slices.Equal(got, g.picture(g.sys.Frame(g.screen))) {
			t.Errorf("with an origin of %v, the sprite is not at %v half way", origin, wantX)
		}
	}
}

func TestATeleportLastsOneStep(t *testing.T) {
	g := newGlider(t, drawable.Options{})
	in := g.sys.NewInterpolator()
	g.check(g.sys.Teleport(g.id))
	in.Step(g.screen)
	start := g.picture(g.sys.Frame(g.screen))
	g.check(g.sys.Move(g.id, 10, 0, 0))
	in.Step(g.screen)
	if !slices.Equal(g.picture(in.Frame(g.screen, 0)), start) {
		t.Error("the next step jumped too")
	}
	g.check(g.sys.Release(g.id))
	if slices.Contains(g.picture(in.Frame(g.screen, 0.5)), 255) || len(g.sys.Faults()) > 0 {
		t.Errorf("a released drawable is drawn, or is a fault: %v", g.sys.Faults())
	}
	if err := g.sys.Teleport(g.id); !errors.Is(err, drawable.ErrStale) {
		t.Errorf("teleporting a stale id gave %v", err)
	}
}

func TestAStepLooksOnlyAtWhatChanged(t *testing.T) {
	r, s := newRig(t), looking(64, 64)
	ids, in := r.field(id{}, 30, r.image(filled(8, 8, red))), r.NewInterpolator()
	step := func() int {
		in.Step(s)
		return inked(r.draw(must(in.Frame(looking(40, 40), 0.5)))).Min.X
	}
	for round, wake := range []func(){
		func() {},
		func() { in = r.NewInterpolator() },
		func() { r.ok(r.Release(ids[0])); ids[0] = r.Add(id{}, must(r.Props(ids[1]))) },
	} {
		wake()
		r.ok(r.Move(ids[0], 0, 0, 0))
		for range 5 {
			step()
		}
		r.ok(r.Move(ids[0], 20, 0, 0))
		if x := step(); x != 10 || in.Awake() != 1 {
			t.Errorf("in round %d the sprite is at %d half way from 0 to 20, and a step looks at %d", round, x, in.Awake())
		}
	}
}

// interpolatedCrowd returns a function that moves some of many sprites, and builds two frames on the way.
func interpolatedCrowd(t testing.TB, sprites, moving int) func() {
	sys, screen := drawable.NewSystem(), drawable.Screen{Width: 1280, Height: 720, Views: []drawable.View{{}}}
	img, err := sys.AddImage(image.NewRGBA(image.Rect(0, 0, 8, 8)))
	if err != nil {
		t.Fatal(err)
	}
	place := func(i, step int) drawable.Props {
		return drawable.Props{Image: img, X: float64(i%128*10 + step%2), Y: float64(i / 128 * 6)}
	}
	var ids []drawable.ID
	for i := range sprites {
		ids = append(ids, sys.Add(drawable.ID{}, place(i, 0)))
	}
	in, step := sys.NewInterpolator(), 0
	return func() {
		step++
		for i, id := range ids[:moving] {
			_ = sys.Set(id, place(i, step))
		}
		in.Step(screen)
		_, errEarly := in.Frame(screen, 0.2)
		_, errLate := in.Frame(screen, 0.7)
		if errEarly != nil || errLate != nil {
			t.Fatal(errEarly, errLate)
		}
	}
}

func TestInterpolatingAllocatesNothing(t *testing.T) {
	step := interpolatedCrowd(t, 500, 200)
	for range 100 {
		step()
	}
	if n := testing.AllocsPerRun(20, step); n != 0 {
		t.Errorf("a step and its frames make %v allocations", n)
	}
}

func BenchmarkInterpolation(b *testing.B) {
	for name, c := range map[string][2]int{"14000 moving": {14000, 14000}, "100 of a million": {1_000_000, 100}} {
		b.Run(name, func(b *testing.B) {
			step := interpolatedCrowd(b, c[0], c[1])
			for range 200 {
				step()
			}
			for b.Loop() {
				step()
			}
		})
	}
}
