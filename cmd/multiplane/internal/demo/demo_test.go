package demo

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// player plays the demo through its input alone.
type player struct {
	*Game
	t testing.TB
	e *engine.Engine
}

func start(t testing.TB, o engine.Options) player {
	t.Helper()
	g, err := New()
	check(t, err)
	o.Report = func(err error) { t.Error(err) }
	e, err := engine.New(g, o)
	check(t, err)
	t.Cleanup(func() { check(t, e.Close()) })
	return player{g, t, e}
}

func (p player) step(n int) {
	if err := p.e.Step(n); err != nil {
		p.t.Fatal(err)
	}
}

func (p player) picture() *image.RGBA {
	img, err := p.e.Screenshot()
	check(p.t, err)
	return img
}

func (p player) tap(b engine.Button) {
	p.e.Input.Press(b)
	p.e.Input.Release(b)
	p.step(2)
}

// clickAt clicks a point of the screen, and waits until the walker has done what it asks.
func (p player) clickAt(x, y float64) {
	p.t.Helper()
	p.e.Input.MoveMouse(x, y, true)
	p.tap(engine.MouseLeft)
	for steps := 0; p.walker.Walking() || p.story.errand.spot != nil || p.stage.Changing(); steps++ {
		p.step(1)
		if steps > 2000 {
			p.t.Fatalf("she never gets to (%v, %v)", x, y)
		}
	}
}

// clickOn sweeps the room for a hover name, as a player would.
func (p player) clickOn(name string) {
	p.t.Helper()
	for y := 0.0; y < art.Height; y += 5 {
		for x := 0.0; x < Width; x += 5 {
			if p.stage.At(x, y).Name == name {
				p.clickAt(x, y)
				return
			}
		}
	}
	p.t.Fatalf("there is no %s in sight", name)
}

func (p player) use(item *gameobj.Item, on string) {
	p.t.Helper()
	slot := slices.Index(p.hud.bag.Items, item)
	if slot < 0 {
		p.t.Fatalf("she has no %s", item.Name)
	}
	p.clickAt(float64(109+slot*art.SlotSide), 250)
	if p.hud.name.Text != item.Name || p.stage.Cursor.Image != item.Image {
		p.t.Fatalf("pointing at the %s shows %q", item.Name, p.hud.name.Text)
	}
	p.clickOn(on)
}

// settle takes the controls, and leaves her standing in silence with the pointer on the floor.
func (p player) settle() {
	p.clickAt(230, 200)
	p.step(600)
}

func TestSameStepsSamePicture(t *testing.T) {
	a, b := start(t, engine.Options{}), start(t, engine.Options{})
	first := a.picture()
	a.step(400)
	b.step(400)
	if !slices.Equal(a.picture().Pix, b.picture().Pix) {
		t.Error("two runs differ")
	}
	if slices.Equal(a.picture().Pix, first.Pix) {
		t.Error("nothing moved")
	}
}

func TestStrollVisitsEverySight(t *testing.T) {
	p := start(t, engine.Options{StepsPerSecond: 10})
	smallest, largest := 100, 0
	for _, sight := range sights {
		for steps := 0; p.walker.X != sight.x || p.walker.Y != sight.y; steps++ {
			p.step(1)
			if steps > 200 {
				t.Fatalf("at (%v, %v), never reaching %v", p.walker.X, p.walker.Y, sight)
			}
			smallest, largest = min(smallest, p.walker.Zoom()), max(largest, p.walker.Zoom())
		}
	}
	if smallest > 40 || largest < 100 {
		t.Errorf("the zoom went from %d to %d", smallest, largest)
	}
}

func TestPlayerTakesOver(t *testing.T) {
	p := start(t, engine.Options{StepsPerSecond: 10})
	p.step(50)
	if !p.walker.Walking() {
		t.Fatal("she has not set off")
	}
	p.tap(engine.KeyLeft)
	x, y := p.walker.X, p.walker.Y
	p.step(100)
	if p.walker.X != x || p.walker.Y != y {
		t.Error("she strolled on")
	}
	p.tap(engine.KeyF3)
	if !p.e.Overlay.On {
		t.Error("F3 did not show the overlay")
	}
	p.clickAt(440, 254)
	if p.e.Overlay.On || p.walker.X != x {
		t.Error("the button did not hide the overlay, or its click reached the room")
	}
	p.e.Input.Press(engine.KeyEscape)
	if err := p.e.Step(1); !errors.Is(err, engine.ErrQuit) {
		t.Errorf("Esc gave %v", err)
	}
}

func TestF2WithNoOpenGLPlaysOn(t *testing.T) {
	g, err := New()
	check(t, err)
	reports := 0
	e, err := engine.New(g, engine.Options{Report: func(error) { reports++ }})
	check(t, err)
	defer e.Close()
	(player{g, t, e}).tap(engine.KeyF2)
	if reports != 1 || e.Renderer().Name != engine.Software {
		t.Errorf("%d reports, on %v", reports, e.Renderer().Name)
	}
}

func TestTheStoryCanBeFinished(t *testing.T) {
	p := start(t, engine.Options{StepsPerSecond: 10})
	s := &p.story
	p.use(s.coin, "Cat")
	if s.chapter != buyHerring || !p.hud.bag.Has(s.coin) || p.voice.Line() == "" {
		t.Fatal("the cat took the penny, or nothing was said")
	}
	p.clickOn("Inn")
	p.use(s.coin, "Innkeeper")
	p.clickOn("Harbour")
	p.use(s.herring, "Cat")
	p.clickOn("Inn")
	p.use(s.key, "Sea chest")
	p.clickOn("Harbour")
	p.use(s.rockets, "Pier")
	if s.chapter != theEnd || len(p.hud.bag.Items) != 2 {
		t.Errorf("chapter %d, with %d items", s.chapter, len(p.hud.bag.Items))
	}

	// At midnight the sky left of the moon has only a few stars, but for the fireworks.
	p.clickAt(390, 256)
	p.step(24)
	sky, bright := p.picture(), 0
	for i := range 200 * 40 {
		if c := sky.RGBAAt(60+i%200, 5+i/200); max(c.R, c.G, c.B) > 200 {
			bright++
		}
	}
	if bright < 50 {
		t.Errorf("%d bright pixels in the sky", bright)
	}
}

func TestEverySpotCanBeReached(t *testing.T) {
	p := start(t, engine.Options{StepsPerSecond: 10})
	for _, way := range []string{"Inn", "Harbour"} {
		spots := []*spot{}
		for _, s := range p.place.spots {
			spots = append(spots, s)
		}
		for _, thing := range p.place.room.Things() {
			if o, ok := thing.(*prop); ok {
				spots = append(spots, &o.spot)
			}
		}
		for _, s := range spots {
			if s.stand != (image.Point{}) && !p.walker.WalkTo(float64(s.stand.X), float64(s.stand.Y)) {
				t.Errorf("she cannot get to the %s", s.title)
			}
		}
		p.clickOn(way)
	}
}

func TestGoingInAndOutLeaksNothing(t *testing.T) {
	p := start(t, engine.Options{StepsPerSecond: 10})
	trip := func() (ids, images int) {
		p.clickOn("Inn")
		p.clickOn("Harbour")
		return len(p.sys.IDs()), len(p.sys.Images())
	}
	ids, images := trip()
	if nowIDs, nowImages := trip(); nowIDs != ids || nowImages != images {
		t.Errorf("%d ids and %d images became %d and %d", ids, images, nowIDs, nowImages)
	}
}

// A steady frame is one in which she stands still, and the room lives on round her.
func TestSteadyFrames(t *testing.T) {
	const frames = 120
	p := start(t, engine.Options{Software: software.Options{Threads: 1}})
	for _, way := range []string{"Inn", "Harbour"} {
		p.settle()
		repainted, most, begin := 0, 0, p.now
		// All the frames are one run, since AllocsPerRun rounds its average down. Its
		// warm-up plays the same stretch of time, so no buffer has a new peak to grow to.
		allocs := testing.AllocsPerRun(1, func() {
			repainted, p.now = 0, begin
			p.step(1) // this one jumps in time
			for range frames {
				p.step(1)
				repainted, most = repainted+p.e.Stats().RepaintedPixels, max(most, p.e.Stats().RepaintedPixels)
			}
		})
		if allocs != 0 {
			t.Errorf("%v allocations in %d frames", allocs, frames)
		}
		if repainted == 0 || repainted/frames > Width*Height/20 || most > Width*Height/4 {
			t.Errorf("of %d pixels, a frame repaints %d on average and %d at most", Width*Height, repainted/frames, most)
		}
		p.clickOn(way)
	}
}

// frames returns a function that updates the game and draws it on software, and
// says how many pixels that repainted. To be whole, every frame is handed over as
// damaged all over, which leaves the renderer its caches. Unless scale is 0, what was
// repainted is also enlarged onto a surface, as it is for a window.
func (p player) frames(whole bool, scale int) func() int {
	surface := image.NewRGBA(image.Rect(0, 0, scale*Width, scale*Height))
	window := software.Output{Pix: surface.Pix, Stride: surface.Stride, Rect: surface.Rect, BGRA: true}
	r, damaged := software.New(), new(render.Frame)
	everything, version := []image.Rectangle{p.stage.Bounds()}, uint64(1)
	return func() int {
		err := p.Update(p.e)
		sys, screen := p.Scene()
		frame, frameErr := sys.Frame(screen)
		if whole && frameErr == nil {
			passes := append(damaged.Passes[:0], frame.Passes...)
			*damaged = *frame
			damaged.Passes, frame = passes, damaged
			pass := frame.Screen()
			pass.Since, pass.Version, pass.Damage, pass.Scroll = version, version+1, everything, image.Point{}
			version++
		}
		stats, drawErr := r.Draw(frame)
		for i := 0; scale > 0 && drawErr == nil && i < len(frame.Screen().Damage); i++ {
			_, drawErr = r.Present(window, frame.Screen().Damage[i])
		}
		if err := cmp.Or(err, frameErr, drawErr); err != nil {
			p.t.Fatal(err)
		}
		return stats.RepaintedPixels
	}
}

func TestTheBenchmarksRepaintWhatTheyClaim(t *testing.T) {
	p := start(t, engine.Options{})
	p.settle()
	for _, whole := range []bool{false, true} {
		frame := p.frames(whole, 1)
		frame()
		for range 10 {
			if pixels := frame(); whole && pixels < Width*Height || !whole && pixels > Width*Height/4 {
				t.Errorf("whole is %v, and %d pixels are repainted", whole, pixels)
			}
		}
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		_, err := New()
		check(b, err)
	}
}

// The first of this pair should take under a quarter of the time of the second.

func BenchmarkSteadyFrame(b *testing.B) { benchmark(b, false) }
func BenchmarkFullRepaint(b *testing.B) { benchmark(b, true) }

func benchmark(b *testing.B, whole bool) {
	for scale, name := range []string{"NoWindow", "Window1x", "Window2x", "Window3x"} {
		b.Run(name, func(b *testing.B) {
			p := start(b, engine.Options{})
			p.settle()
			frame := p.frames(whole, scale)
			frame()
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
		})
	}
}
