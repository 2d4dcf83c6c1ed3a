package gallery_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest/gallery"
	"github.com/multiplane2d/multiplane/software"
)

// everyRenderer returns the plain one, and one for each instruction set that the processor has.
func everyRenderer() map[string]*software.Renderer {
	all := map[string]*software.Renderer{"plain": software.Options{Plain: true}.New()}
	for _, r := range kernelRenderers() {
		all[string(r.InstructionSet())] = r
	}
	return all
}

func overruns(t *testing.T, r render.Renderer, f *render.Frame) bool {
	t.Helper()
	_, err := r.Draw(f)
	if err != nil && (!errors.Is(err, render.ErrShader) || !errors.Is(err, render.ErrLimit)) {
		t.Fatal(err)
	}
	return err != nil
}

func TestAnEndlessLoopIsAnErrorEveryTime(t *testing.T) {
	for _, loop := range []string{
		"while (stuck > 0.0) { int unused[200]; }",
		"if (f.position == vec2(40.5, 70.5)) do { mat4 unused[20]; } while (stuck > 0.0);",
	} {
		for name, r := range everyRenderer() {
			s := newStage(t, gallery.Effect{Source: "uniform float stuck; // = 1\nvec4 shade(Fragment f) {" + loop + "return vec4(1); }"}, 100, 80)
			group := s.System.AcquireGroup()
			check(t, errors.Join(s.System.SetParent(s.Sprite, group), s.System.Set(group, drawable.Props{Opacity: drawable.Times(0.5)})))
			f, err := s.Next()
			check(t, err)
			if first, again := overruns(t, r, f), overruns(t, r, f); !first || !again {
				t.Errorf("%s: %q failed %v, and then %v", name, loop, first, again)
			}
			check(t, s.System.SetParam(s.Material, "stuck", 0))
			f, err = s.Next()
			if err != nil || overruns(t, r, f) {
				t.Errorf("%s did not recover from %q", name, loop)
			}
		}
	}
}

func TestAnOverrunNamesItsLoop(t *testing.T) {
	f := frameOf(t, gallery.Effect{Source: `vec4 shade(Fragment f) {
		for (int i = 0; i < f.uv.x; i++) f.color *= 0.5;
		while (true) { float ballast[4000]; }
	return f.color; }`}, 2, 2)
	for name, r := range everyRenderer() {
		if _, err := r.Draw(f); err == nil || !strings.Contains(err.Error(), "line 3: the steps of one pixel") {
			t.Errorf("%s says %v", name, err)
		}
	}
}

// The lanes beside a sprite would loop for ever, and those in it take turns at long inner loops.
func TestOnlyAPixelsOwnStepsCount(t *testing.T) {
	f := frameOf(t, gallery.Effect{Source: `vec4 shade(Fragment f) {
		while (f.position.x > 3.0) {}
		for (int turn = 0; turn < 3; turn++)
			for (int i = 0; turn == int(f.position.x) && i < 10000; i++) { float ballast[4000]; }
		return f.color;
	}`}, 3, 1)
	for name, r := range everyRenderer() {
		if overruns(t, r, f) {
			t.Errorf("%s overran", name)
		}
	}
}

func TestAllRenderersHaveTheSameBudget(t *testing.T) {
	frame := func(turns int) *render.Frame {
		return frameOf(t, gallery.Effect{Source: fmt.Sprintf(`uniform int turns; // = %d
		vec4 shade(Fragment f) {
			for (int i = 0; i < turns; i++) {
				float ballast[4000];
				for (int unrolled = 0; unrolled < 3; unrolled++) if (f.position.x > 1.0) for (int k = 0; k < 2; k++) {}
			}
			return f.color;
		}`, turns)}, 2, 1)
	}
	fits, tooMany := 1, render.MaxShaderSteps
	for r := software.New(); tooMany-fits > 1; {
		if middle := (fits + tooMany) / 2; overruns(t, r, frame(middle)) {
			tooMany = middle
		} else {
			fits = middle
		}
	}
	for name, r := range everyRenderer() {
		if overruns(t, r, frame(fits)) || !overruns(t, r, frame(tooMany)) {
			t.Errorf("%s does not stop between %d and %d turns", name, fits, tooMany)
		}
	}
}
