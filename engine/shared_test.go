package engine_test

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software"
)

// node stands in for a renderer in another process.
type node struct {
	render.Renderer
	down *error
}

func (n node) Available() error { return *n.down }

func withNode(choice engine.Choice, down *error, reports *[]string) engine.Options {
	return engine.Options{
		Renderer: choice, Report: func(err error) { *reports = append(*reports, err.Error()) },
		Node: func(string) (render.Renderer, error) { return node{software.New(), down}, nil },
	}
}

func wantStates(t *testing.T, e *engine.Engine, want ...channel.State) {
	t.Helper()
	var got []channel.State
	for _, s := range e.Renderer().Shared.AppendStatus(nil) {
		got = append(got, s.State)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the channels are %v, want %v", got, want)
	}
}

func TestLists(t *testing.T) {
	for list, valid := range map[string]bool{
		"software,software": true, "software, opengl": true, "node:[::1]:7001": true, "opengl,node:localhost:65535": true,
		"": false, ",": false, "software,": false, "software,,opengl": false, "auto,software": false, "software,metal": false,
		"node:": false, "node:7001": false, "node::7001": false, "node:localhost:0": false, "node:localhost:65536": false,
	} {
		choice := engine.Software
		if err := choice.Set(list); (err == nil) != valid || !valid && choice != engine.Software {
			t.Errorf("%q gave %q and %v", list, choice, err)
		}
	}
}

func TestSwitchingFromAndToAList(t *testing.T) {
	h := &host{}
	e := start(t, newDot(t), engine.Options{Host: h})
	for i, to := range []engine.Choice{"software,opengl", "opengl", "opengl,software,opengl", "software,software", "software"} {
		must(t, errors.Join(e.SwitchRenderer(to), e.Step(1)))
		wantDotAt(t, e, i+1)
		r := e.Renderer()
		if r.Name != to || h.open != strings.Count(string(to), "opengl") || (r.Shared != nil) != strings.Contains(string(to), ",") {
			t.Fatalf("%s: on %+v with %d GL renderers", to, r, h.open)
		}
	}
	if err := e.SwitchRenderer("opengl,node:127.0.0.1:1"); err == nil || h.open != 0 {
		t.Errorf("with no Options.Node: %v, and %d GL renderers are left open", err, h.open)
	}
}

func TestANodeThatIsDownAtTheStart(t *testing.T) {
	down, reports := errors.New("refused"), []string(nil)
	if _, err := withNode("node:127.0.0.1:1", &down, &reports).NewRenderer(); !errors.Is(err, down) || !strings.Contains(err.Error(), "127.0.0.1:1") {
		t.Errorf("alone, it gave %v", err)
	}
	e := start(t, newDot(t), withNode("software,node:127.0.0.1:1", &down, &reports))
	must(t, e.Step(5))
	wantStates(t, e, channel.Running, channel.Failed)
	down = nil
	must(t, e.Step(2))
	wantStates(t, e, channel.Running, channel.Running)
	wantDotAt(t, e, 7)
	if want := []string{"going on without node:127.0.0.1:1: refused"}; !slices.Equal(reports, want) {
		t.Errorf("reports %q, want %q", reports, want)
	}
}

func TestALostChannelIsRenewed(t *testing.T) {
	h, losses, reports := &host{}, 0, 0
	e := start(t, newDot(t), engine.Options{Renderer: "software,opengl", Report: func(error) { reports++ }, Host: hostFunc(func() (engine.GL, error) {
		gl, err := h.OpenGL()
		return flakyGL{gl, &losses}, err
	})})
	first := e.Renderer().Shared
	losses = 1
	must(t, e.Step(1))
	wantStates(t, e, channel.Running, channel.Failed)
	must(t, e.Step(1))
	wantStates(t, e, channel.Running, channel.Running)
	if reports != 1 || h.open != 1 || e.Renderer().Shared != first || !first.Channels()[1].Pinned {
		t.Errorf("%d reports and %d GL renderers", reports, h.open)
	}
}

// screen is a display that keeps the last picture, which it learns only from the damage.
type screen struct {
	host
	picture *image.RGBA
	held    render.Retained
	sent    []image.Rectangle
}

func (*screen) Poll(*engine.Input) engine.DisplayState { return engine.DisplayState{} }

func (s *screen) Show(r render.Renderer, f *render.Frame, _ image.Point, _ engine.Window) error {
	s.sent = s.held.Refresh(nil, f, f.Screen(), f.Region)
	for _, part := range s.sent {
		if err := r.Read(s.picture.SubImage(part).(*image.RGBA)); err != nil {
			return err
		}
	}
	return nil
}

func TestAViewWithNoChannelKeepsItsPictureAndTheGameGoesOn(t *testing.T) {
	const special = 1 << 40
	left, right := &channel.View{Name: "left", Rect: image.Rect(0, 0, 4, 2)}, &channel.View{Rect: image.Rect(4, 0, 16, 2)}
	g, display, reports := newDot(t), &screen{picture: image.NewRGBA(image.Rect(0, 0, 16, 2))}, []string(nil)
	wantDots := func(xs ...int) {
		want := image.NewRGBA(display.picture.Rect)
		for _, x := range xs {
			want.Set(x, 0, color.White)
		}
		if !slices.Equal(display.picture.Pix, want.Pix) {
			t.Errorf("before step %d the window does not show dots at %v", g.steps, xs)
		}
	}
	g.during = func(e *engine.Engine) error {
		switch g.steps {
		case 3:
			left.SetRequired(special)
		case 7:
			wantDots(2, 6)
			if slices.ContainsFunc(display.sent, left.Rect.Overlaps) {
				t.Errorf("%v were sent", display.sent)
			}
			e.Renderer().Shared.Channels()[0].SetMask(render.CapsDrawing | special)
		case 8:
			wantDots(7)
			return engine.ErrQuit
		}
		return nil
	}
	o := withNode(engine.Software, nil, &reports)
	o.Host, o.Clock = display, &desk{}
	o.Share = func(o *channel.Options) { o.Views = []*channel.View{left, right} }
	must(t, start(t, g, o).Run())
	if len(reports) != 1 || !strings.Contains(reports[0], "left: missing capability: 0x10000000000") {
		t.Errorf("reports %q", reports)
	}
}

// capableGL claims what software lacks, and draws nothing.
type capableGL struct{ engine.GL }

func (capableGL) Caps() render.Caps                        { return render.CapsDrawing | render.CapGLSL }
func (capableGL) Draw(*render.Frame) (render.Stats, error) { return render.Stats{}, nil }
func (capableGL) Read(*image.RGBA) error                   { return nil }

func TestCapabilitiesDecideWhatAutoPicks(t *testing.T) {
	shader, err := render.NewShader("vec4 shade(Fragment f) { return fwidth(f.color); }")
	must(t, err)
	const lack = "software: missing capability: glsl"
	for _, c := range []struct {
		choice, want engine.Choice
		noGL         error
		says         string
	}{
		{engine.Auto, engine.OpenGL, nil, lack + ", so auto has moved to opengl"},
		{engine.Auto, engine.Software, errors.New("no driver"), lack + ", and opengl cannot start: no driver"},
		{engine.Software, engine.Software, nil, lack},
		{"software,software", "software,software", nil, "no channel can draw view 1: missing capability: glsl"},
		{"software,opengl", "software,opengl", nil, ""},
	} {
		g, h, said := newDot(t), &host{err: c.noGL}, []string(nil)
		o := withNode(c.choice, nil, &said)
		o.Host = hostFunc(func() (engine.GL, error) {
			gl, err := h.OpenGL()
			return capableGL{gl}, err
		})
		e := start(t, g, o)
		must(t, e.Step(1))
		material, err := g.sys.AddMaterial(shader)
		must(t, errors.Join(err, g.sys.SetMaterial(g.id, material)))
		if err := e.Step(3); err != nil {
			said = append(said, err.Error())
		}
		if got := strings.Join(said, "\n"); got != c.says || e.Renderer().Name != c.want {
			t.Errorf("%s is on %s and said %q", c.choice, e.Renderer().Name, got)
		}
	}
}

func TestChannelsAreInTheOverlay(t *testing.T) {
	down, reports := errors.New("refused"), []string(nil)
	e := start(t, newDot(t), withNode("software,node:127.0.0.1:1,software", &down, &reports))
	must(t, e.Step(1))
	var notes engine.Notes
	e.Renderer().Renderer.(engine.Annotator).Annotate(&notes)
	want := []engine.Mark{{Rect: image.Rect(0, 0, 16, 1), Label: "software: running"}, {Rect: image.Rect(0, 1, 16, 2), Label: "software 2: running"}}
	if !slices.Equal(notes.Marks, want) || len(notes.Lines) != 3 || notes.Lines[1] != "node:127.0.0.1:1: failed: refused" {
		t.Errorf("%+v", notes)
	}
	shot, err := e.OverlayScreenshot()
	must(t, err)
	if cut := shot.RGBAAt(500, shot.Rect.Dy()/2); cut != (color.RGBA{255, 220, 60, 255}) {
		t.Errorf("the cut is %v", cut)
	}
}

func TestSteadySharedStepAllocatesNothing(t *testing.T) {
	e := start(t, newDot(t), engine.Options{Renderer: "software,software"})
	must(t, e.Step(40))
	if n := testing.AllocsPerRun(50, func() { must(t, e.Step(1)) }); n != 0 {
		t.Errorf("%v allocations a step", n)
	}
}
