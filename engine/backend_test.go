package engine_test

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
)

// flakyGL is lost in the next so many draws.
type flakyGL struct {
	engine.GL
	losses *int
}

func (g flakyGL) Draw(f *render.Frame) (render.Stats, error) {
	if *g.losses > 0 {
		*g.losses--
		return render.Stats{}, engine.ErrRendererLost
	}
	return g.GL.Draw(f)
}

func TestALostRendererIsReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		losses, reports, open int
		restart               error
		want                  engine.Choice
	}{
		"once":     {1, 1, 1, nil, engine.OpenGL},
		"for ever": {100, 2, 0, nil, engine.Software},
		"GPU gone": {1, 2, 0, errors.New("gone"), engine.Software},
	} {
		h, losses, reports := &host{}, 0, 0
		e := start(t, newDot(t), engine.Options{Renderer: engine.OpenGL, Report: func(error) { reports++ }, Host: hostFunc(func() (engine.GL, error) {
			gl, err := h.OpenGL()
			return flakyGL{gl, &losses}, err
		})})
		must(t, e.Step(1))
		losses, h.err = c.losses, c.restart
		must(t, e.Step(2))
		if r := e.Renderer(); r.Name != c.want || (r.Fallback != nil) != (c.want == engine.Software) || reports != c.reports || h.open != c.open {
			t.Errorf("%s: on %s after %v, with %d reports and %d GL renderers", name, r.Name, r.Fallback, reports, h.open)
		}
		losses = 1
		wantDotAt(t, e, 3)
	}
}

// faultyGL fails in one of its methods once *at names it.
type faultyGL struct {
	engine.GL
	at    *string
	fault error
}

func (g faultyGL) in(method string) error {
	if *g.at == method {
		return g.fault
	}
	return nil
}

func (g faultyGL) Caps() render.Caps { return render.CapsDrawing | render.CapGLSL }

func (g faultyGL) Draw(f *render.Frame) (render.Stats, error) {
	if err := g.in("Draw"); err != nil {
		return render.Stats{}, err
	}
	return g.GL.Draw(f)
}

func (g faultyGL) Read(dst *image.RGBA) error { return cmp.Or(g.in("Read"), g.GL.Read(dst)) }
func (g faultyGL) Close() error               { return errors.Join(g.GL.Close(), g.in("Draw")) }

func (g faultyGL) Twin() (render.Renderer, error) {
	if err := g.in("Twin"); err != nil {
		return nil, err
	}
	return g.GL.Twin()
}

// faultyDesk is a display on a GPU whose driver fails.
type faultyDesk struct {
	desk
	at      string
	fault   error
	reports []error
}

func (d *faultyDesk) OpenGL() (engine.GL, error) {
	d.hardware = true
	gl, err := d.host.OpenGL()
	return faultyGL{gl, &d.at, d.fault}, err
}

func (d *faultyDesk) Show(r render.Renderer, _ *render.Frame, _ image.Point, _ engine.Window) error {
	if gl, ok := r.(faultyGL); ok {
		return gl.in("Show")
	}
	return nil
}

func (d *faultyDesk) options(choice engine.Choice) engine.Options {
	d.quitAt = time.Second / 10
	return engine.Options{Renderer: choice, Host: d, Clock: d, Report: func(err error) { d.reports = append(d.reports, err) }}
}

func TestAutoOutlivesAnyFaultOfTheDriver(t *testing.T) {
	for _, fault := range []error{errors.New("refused a built-in shader"), render.ErrLimit, render.ErrShader, engine.ErrRendererLost} {
		for _, method := range []string{"Draw", "Read", "Twin", "Show", "a channel's Draw"} {
			d, g := &faultyDesk{fault: fault}, newDot(t)
			o := d.options(engine.Auto)
			if method == "a channel's Draw" {
				o.Share = func(*channel.Options) {}
			}
			e := start(t, g, o)
			must(t, e.Step(1))
			d.at = strings.TrimPrefix(method, "a channel's ")
			e.Overlay.On = method == "Read" || method == "Twin"
			must(t, e.Run())
			if r := e.Renderer(); r.Name != engine.Software || !errors.Is(r.Fallback, fault) || !slices.Contains(d.reports, r.Fallback) || d.open != 0 {
				t.Errorf("%v in %s: on %s after %v, with %d GL renderers and the reports %v", fault, method, r.Name, r.Fallback, d.open, d.reports)
			}
			wantDotAt(t, e, g.steps)
		}
	}
}

func TestOnlyAskingForOpenGLAtTheStartMakesAFaultAnError(t *testing.T) {
	d := &faultyDesk{fault: errors.New("refused a built-in shader")}
	e := start(t, newDot(t), d.options(engine.OpenGL))
	d.at = "Draw"
	if err := e.Step(1); !errors.Is(err, d.fault) {
		t.Errorf("having asked for opengl, got %v", err)
	}
	e = start(t, newDot(t), d.options(engine.Software))
	must(t, e.SwitchRenderer(engine.OpenGL))
	wantDotAt(t, e, 0)
	d.at = ""
}

func TestAutoStaysAutoAfterALoss(t *testing.T) {
	d, losses := &faultyDesk{fault: render.ErrShader}, 1
	o := d.options(engine.Auto)
	o.Host = hostFunc(func() (engine.GL, error) {
		gl, err := d.OpenGL()
		return flakyGL{gl, &losses}, err
	})
	e := start(t, newDot(t), o)
	must(t, e.Step(1))
	d.at = "Draw"
	wantDotAt(t, e, 1)
}

func TestAShaderThatNothingCanRunKeepsItsOwnError(t *testing.T) {
	shader, err := render.NewShader("vec4 shade(Fragment f) { return fwidth(f.color); }")
	must(t, err)
	d, g := &faultyDesk{fault: render.ErrShader, at: "Draw"}, newDot(t)
	material, err := g.sys.AddMaterial(shader)
	must(t, errors.Join(err, g.sys.SetMaterial(g.id, material)))
	e := start(t, g, d.options(engine.Auto))
	if err := e.Step(1); !errors.Is(err, render.ErrShader) || e.Renderer().Name != engine.OpenGL {
		t.Errorf("on %s after %v", e.Renderer().Name, err)
	}
	d.at = ""
}
