package channel_test

import (
	"errors"
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

// red returns a material that paints red, in a way that the CPU can follow or not.
func (s *stage) red(forCPU bool) drawable.Material {
	green := "dFdx(f.scale)"
	if forCPU {
		green = "0"
	}
	shader, err := render.NewShader("uniform Image extra; vec4 shade(Fragment f) { return vec4(1, " + green + ", 0, 1); }")
	must(s.t, err)
	material, err := s.sys.AddMaterial(shader)
	must(s.t, err)
	return material
}

func (s *stage) command() drawable.Material {
	material, err := s.sys.AddCommand(func(image.Rectangle) { s.t.Error("the command ran") })
	must(s.t, err)
	return material
}

func (s *stage) mesh(c drawable.Color) {
	g, err := s.sys.AddGeometry(drawable.Mesh{Vertices: []drawable.Vertex{{Color: c}, {X: 8}, {Y: 8}}})
	must(s.t, errors.Join(err, s.sys.SetShape(s.sprite, g)))
}

func TestAViewRequiresWhatTheFrameDoes(t *testing.T) {
	for name, c := range map[string]struct {
		set   func(*stage)
		among render.Caps
	}{
		"mesh":          {func(s *stage) { s.mesh(drawable.Color{}) }, render.CapMeshes},
		"coloured mesh": {func(s *stage) { s.mesh(drawable.RGB(9, 9, 9)) }, render.CapVertexColors},
		"shader":        {func(s *stage) { must(t, s.sys.SetMaterial(s.sprite, s.red(true))) }, render.CapShaders},
		"derivatives":   {func(s *stage) { must(t, s.sys.SetMaterial(s.sprite, s.red(false))) }, render.CapGLSL},
		"command":       {func(s *stage) { must(t, s.sys.SetMaterial(s.sprite, s.command())) }, render.CapCommands},
		"view's shader": {func(s *stage) {
			s.screen.Views = []drawable.View{{Viewport: image.Rect(0, 0, 20, 20), Material: s.red(true)}}
		}, render.CapShaders | render.CapTargets},
		"target as a parameter": {func(s *stage) {
			layer, inner := s.sys.AcquireGroup(), s.sys.Acquire()
			target, err := s.sys.AddTarget(drawable.Screen{Width: 8, Height: 8, Views: []drawable.View{{Layers: []drawable.ID{layer}}}})
			material := s.red(true)
			must(t, errors.Join(err, s.sys.SetGroup(layer, drawable.Group{Offstage: true}), s.sys.SetParent(inner, layer),
				s.sys.Set(inner, drawable.Props{Image: s.image, Blend: render.Multiply}),
				s.sys.SetImageParam(material, "extra", target), s.sys.SetMaterial(s.sprite, material)))
		}, render.CapTargets | render.CapBlendModes},
	} {
		s := newStage(t, 40, 20)
		c.set(s)
		r := newRig(t, 1, &channel.View{Rect: image.Rect(0, 0, 20, 20)}, &channel.View{Rect: image.Rect(20, 0, 40, 20)})
		r.Channels()[0].SetMask(0)
		f := s.frame()
		_, err := r.draw(f)
		if left, right := r.status()[0], r.status()[1]; !errors.Is(err, render.ErrUnsupported) ||
			left.Missing != f.Requires || f.Requires&c.among != c.among || right.State != channel.Running {
			t.Errorf("%s: the frame requires %v and its view %v; the empty view is %v", name, f.Requires, left.Missing, right.State)
		}
	}
}

// A channel with no more than it is told that it lacks must draw the view rightly.
func TestWhatAViewRequiresIsEnough(t *testing.T) {
	var seen render.Caps
	for seed := range uint64(12) {
		view := &channel.View{Rect: image.Rect(10, 10, 34, 30)}
		r, scene := newRig(t, 1, view), rendertest.Random{Seed: seed, Shaders: true}.New()
		for range 60 {
			f, err := scene.Next()
			must(t, err)
			r.Channels()[0].SetMask(0)
			_, _ = r.draw(f) // the status says what is missing
			needs := r.status()[0].Missing
			seen |= needs
			r.Channels()[0].SetMask(needs)
			_, err = r.draw(f)
			must(t, err)
			want := alone(t, f)
			got := alone(t, f)
			paste(got, r.shown, view.Rect.Intersect(want.Rect))
			same(t, got, want, "the view")
		}
	}
	if seen != render.CapsDrawing {
		t.Errorf("the scenes never needed %v", render.CapsDrawing&^seen)
	}
}

func rigWithout(t *testing.T, caps render.Caps) *rig {
	r := newRig(t, 2)
	r.fakes[1].lacks = caps
	must(t, r.Views()[0].SetDesired(caps))
	return r
}

func TestLeavingOutAShaderOrACommand(t *testing.T) {
	r, s := rigWithout(t, render.CapGLSL|render.CapCommands), newStage(t, 40, 20)
	group, other := s.sys.AcquireGroup(), s.sys.Acquire()
	s.set(drawable.Props{X: 5, Y: 6})
	must(t, errors.Join(s.sys.SetParent(s.sprite, group),
		s.sys.Set(other, drawable.Props{Image: s.image, X: 20}), s.sys.SetMaterial(other, s.red(true))))
	want := alone(t, s.frame())
	for _, step := range []struct {
		what string
		add  func() error
	}{
		{"a sprite's shader", func() error { return s.sys.SetMaterial(s.sprite, s.red(false)) }},
		{"a group's shader", func() error { return s.sys.SetMaterial(group, s.red(false)) }},
		{"a view's shader", func() error { s.screen.Views = []drawable.View{{Material: s.red(false)}}; return nil }},
		{"the screen's shader", func() error { s.screen.Material = s.red(false); return nil }},
		{"a command", func() error {
			id := s.sys.Acquire()
			return errors.Join(s.sys.SetShape(id, drawable.Rect{Width: 30, Height: 15}), s.sys.SetMaterial(id, s.command()))
		}},
	} {
		must(t, step.add())
		f := s.frame()
		_, err := r.draw(f)
		must(t, err)
		if f.Requires&render.CapGLSL == 0 || len(s.sys.Faults()) > 0 {
			t.Fatalf("%s: the frame requires %v, with faults %v", step.what, f.Requires, s.sys.Faults())
		}
		same(t, r.shown, want, step.what)
	}
}

// Groups and views keep their materials on both sides, since those also make them composed.
func TestLeavingOutShadersOfRandomScenes(t *testing.T) {
	compared := 0
	for seed := range uint64(8) {
		r, plain, scene := rigWithout(t, render.CapShaders), rigWithout(t, render.CapShaders), rendertest.Random{Seed: seed, Shaders: true}.New()
		for range 60 {
			f, err := scene.Next()
			must(t, err)
			_, err = r.draw(f)
			must(t, err)
			sys, taken := scene.System, map[drawable.ID]drawable.Material{}
			faults := len(sys.Faults())
			for _, id := range sys.IDs() {
				_, isGroup := sys.Group(id)
				if _, stale := sys.MaterialInfo(sys.Material(id)); stale == nil && !isGroup {
					taken[id] = sys.Material(id)
					must(t, sys.SetMaterial(id, drawable.Material{}))
				}
			}
			f, err = sys.Frame(scene.Screen)
			must(t, err)
			if len(taken) > 0 && len(sys.Faults()) == faults { // a faulty material hides its drawable
				_, err = plain.draw(f)
				must(t, err)
				same(t, r.shown, plain.shown, "without shaders")
				compared++
			}
			for id, material := range taken {
				must(t, sys.SetMaterial(id, material))
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d frames were compared", compared)
	}
}

// The presenter misses some frames, and the consensus changes with no damage to the scene.
func TestFrameShowsThePicture(t *testing.T) {
	for channels := 1; channels <= 2; channels++ {
		r, scene, presenter := newRig(t, channels), rendertest.Random{Seed: 4}.New(), software.New()
		must(t, r.Views()[0].SetDesired(channel.CapsOptional))
		for frame := range 150 {
			r.Channels()[0].SetMask(render.CapsDrawing &^ (channel.CapsOptional * render.Caps(frame/10%2)))
			f, err := scene.Next()
			must(t, err)
			_, err = r.draw(f)
			must(t, err)
			if frame%7 == 3 {
				continue
			}
			f, err = r.Frame()
			must(t, err)
			got, err := render.Screenshot(presenter, f)
			must(t, err)
			same(t, got, r.shown, "the frame")
		}
		must(t, presenter.Close())
	}
}
