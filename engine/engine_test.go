package engine_test

import (
	"errors"
	"flag"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// dot is a game of one white pixel that moves right in every step.
type dot struct {
	sys    *drawable.System
	id     drawable.ID
	steps  int
	during func(e *engine.Engine) error
}

func newDot(t testing.TB) *dot {
	g := &dot{sys: drawable.NewSystem()}
	g.id = g.sys.Acquire()
	must(t, g.sys.SetShape(g.id, drawable.Rect{Width: 1, Height: 1}))
	return g
}

func (g *dot) Update(e *engine.Engine) error {
	g.steps++
	if err := g.sys.Set(g.id, drawable.Props{X: float64(g.steps % 16)}); err != nil || g.during == nil {
		return err
	}
	return g.during(e)
}

func (g *dot) Scene() (*drawable.System, drawable.Screen) {
	return g.sys, drawable.Screen{Width: 16, Height: 2}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t testing.TB, g engine.Game, o engine.Options) *engine.Engine {
	t.Helper()
	e, err := engine.New(g, o)
	must(t, err)
	t.Cleanup(func() { must(t, e.Close()) })
	return e
}

func wantDotAt(t *testing.T, e *engine.Engine, x int) {
	t.Helper()
	got, err := e.Screenshot()
	must(t, err)
	want := image.NewRGBA(image.Rect(0, 0, 16, 2))
	want.Set(x, 0, color.White)
	if !slices.Equal(got.Pix, want.Pix) {
		t.Fatalf("the picture is not a dot at %d: %v", x, got.Pix)
	}
}

// host stands in for a machine's OpenGL.
type host struct {
	err      error
	hardware bool
	open     int
}

type hostGL struct {
	render.Renderer
	*host
}

func (h *host) OpenGL() (engine.GL, error) {
	if h.err != nil {
		return nil, h.err
	}
	h.open++
	return hostGL{software.New(), h}, nil
}

func (g hostGL) Twin() (render.Renderer, error) { return g.OpenGL() }

func (g hostGL) Device() string { return "Acme 3000" }
func (g hostGL) Hardware() bool { return g.hardware }
func (g hostGL) Close() error   { g.open--; return g.Renderer.Close() }

func TestChoice(t *testing.T) {
	broken := errors.New("no driver")
	for _, c := range []struct {
		choice engine.Choice
		host   host
		want   engine.Choice // empty for an error
		why    string
	}{
		{"", host{hardware: true}, engine.OpenGL, ""},
		{engine.Auto, host{}, engine.Software, "opengl has no GPU: Acme 3000 draws on the CPU"},
		{engine.Auto, host{err: broken}, engine.Software, "opengl cannot start: no driver"},
		{engine.Software, host{hardware: true}, engine.Software, ""},
		{engine.OpenGL, host{}, engine.OpenGL, ""},
		{engine.OpenGL, host{err: broken}, "", "opengl cannot start: no driver"},
		{"vulkan", host{}, "", `unknown renderer "vulkan": use auto, software, opengl, node:HOST:PORT or a list`},
	} {
		r, err := engine.Options{Renderer: c.choice, Host: &c.host}.NewRenderer()
		why := ""
		if reason := errors.Join(err, r.Fallback); reason != nil {
			why = reason.Error()
		}
		if r.Name != c.want || why != c.why || (err != nil) != (c.want == "") {
			t.Errorf("%q on %+v gave %q, error %v, fallback %v", string(c.choice), c.host, string(r.Name), err, r.Fallback)
		}
		if err == nil {
			must(t, r.Close())
		}
		if c.host.open != 0 {
			t.Errorf("%q left %d GL renderers open", c.choice, c.host.open)
		}
	}
}

func TestOpenGLNeedsAHost(t *testing.T) {
	if _, err := engine.New(newDot(t), engine.Options{Renderer: engine.OpenGL}); err == nil {
		t.Error("opengl started with no host")
	}
}

func TestFlag(t *testing.T) {
	var o engine.Options
	flags := flag.NewFlagSet("game", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	o.AddFlags(flags)
	must(t, flags.Parse([]string{"--renderer", "opengl"}))
	if err := flags.Parse([]string{"--renderer=metal"}); err == nil || o.Renderer != engine.OpenGL {
		t.Errorf("renderer %q, error %v", o.Renderer, err)
	}
}

func TestSwitchRenderer(t *testing.T) {
	h, g := &host{}, newDot(t)
	e := start(t, g, engine.Options{Host: h})
	for i := range 10 {
		to := []engine.Choice{engine.OpenGL, engine.Software}[i%2]
		g.during = func(e *engine.Engine) error { return e.SwitchRenderer(to) }
		must(t, e.Step(1))
		wantDotAt(t, e, i+1)
		if e.Renderer().Name != to || h.open != 1-i%2 {
			t.Fatalf("after a switch to %s: %s, with %d GL renderers", to, e.Renderer().Name, h.open)
		}
	}

	h.err, g.during = errors.New("gone"), nil
	if err := e.SwitchRenderer(engine.OpenGL); !errors.Is(err, h.err) {
		t.Errorf("a switch that cannot work returned %v", err)
	}
	must(t, e.Step(1))
	wantDotAt(t, e, 11)
}

func TestFaultsAreReportedOnce(t *testing.T) {
	g := newDot(t)
	var heard []drawable.ID
	e := start(t, g, engine.Options{Report: func(err error) {
		var fault drawable.Fault
		if !errors.As(err, &fault) {
			t.Errorf("reported %v", err)
		}
		heard = append(heard, fault.ID)
	}})
	spoil := func() drawable.ID {
		id := g.sys.Acquire()
		must(t, g.sys.SetShape(id, drawable.Rect{Width: 1, Height: 1}))
		if g.sys.Set(id, drawable.Props{X: math.NaN()}) == nil {
			t.Fatal("NaN was accepted")
		}
		must(t, e.Step(3))
		return id
	}
	want := []drawable.ID{spoil()}
	for range 20 { // each takes over the slot of the one before
		want = append(want, spoil())
		must(t, g.sys.Release(want[len(want)-1]))
	}
	if !slices.Equal(heard, want) {
		t.Errorf("heard of %v, want %v", heard, want)
	}
	wantDotAt(t, e, g.steps%16)
}

func TestStepStopsAtAnError(t *testing.T) {
	g := newDot(t)
	g.during = func(*engine.Engine) error { return engine.ErrQuit }
	if err := start(t, g, engine.Options{}).Step(5); !errors.Is(err, engine.ErrQuit) || g.steps != 1 {
		t.Errorf("%d steps, then %v", g.steps, err)
	}
}

func TestRateIsChecked(t *testing.T) {
	for _, rate := range []int{-1, 10_001} {
		if _, err := engine.New(newDot(t), engine.Options{StepsPerSecond: rate}); err == nil || !strings.Contains(err.Error(), "1 to 10000") {
			t.Errorf("rate %d gave %v", rate, err)
		}
	}
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	e := start(t, newDot(t), engine.Options{})
	must(t, e.Step(40))
	if n := testing.AllocsPerRun(50, func() { must(t, e.Step(1)) }); n != 0 {
		t.Errorf("%v allocations a step", n)
	}
	if s := e.Stats(); s.Drawn != 1 || s.RepaintedPixels == 0 {
		t.Errorf("stats %+v", s)
	}
}

func BenchmarkStep(b *testing.B) {
	e := start(b, newDot(b), engine.Options{})
	b.ReportAllocs()
	for b.Loop() {
		must(b, e.Step(1))
	}
}

func TestFit(t *testing.T) {
	game := image.Pt(320, 180)
	for _, c := range []struct {
		scaling engine.Scaling
		window  image.Point
		want    image.Rectangle
	}{
		{engine.WholeNumber, image.Pt(1600, 1200), image.Rect(0, 150, 1600, 1050)},
		{engine.WholeNumber, image.Pt(1000, 750), image.Rect(20, 105, 980, 645)},
		{engine.WholeNumber, image.Pt(160, 160), image.Rect(0, 35, 160, 125)},
		{engine.Proportional, image.Pt(1000, 750), image.Rect(0, 93, 1000, 656)},
		{engine.Proportional, image.Pt(1000, 270), image.Rect(260, 0, 740, 270)},
		{engine.Proportional, image.Pt(1, 1), image.Rect(0, 0, 1, 1)},
		{engine.Stretch, image.Pt(1000, 750), image.Rect(0, 0, 1000, 750)},
		{engine.Stretch, image.Pt(0, 750), image.Rectangle{}},
	} {
		if got := c.scaling.Fit(game, c.window); got != c.want {
			t.Errorf("scaling %d in %v is %v, want %v", c.scaling, c.window, got, c.want)
		}
	}
}
