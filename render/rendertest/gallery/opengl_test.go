//go:build cgo

package gallery_test

import (
	"image"
	"testing"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest/gallery"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

func newOpenGL(t testing.TB) render.Renderer {
	t.Helper()
	context, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	t.Cleanup(func() { check(t, context.Close()) })
	r, err := opengl.Options{}.New()
	check(t, err)
	t.Cleanup(func() { check(t, r.Close()) })
	return r
}

func pixelsApart(t *testing.T, gl render.Renderer, f *render.Frame) int {
	return gallery.PixelsApart(shoot(t, software.New(), f), shoot(t, gl, f))
}

func TestEffectsAgreeWithOpenGL(t *testing.T) {
	gl, size := newOpenGL(t), image.Pt(160, 100)
	for _, e := range gallery.Effects() {
		if apart := pixelsApart(t, gl, frameOf(t, e, size.X, size.Y)); apart > 0 {
			t.Errorf("%s: %d pixels differ by more than 2", e.Name, apart)
		}
	}
}

func TestRandomProgramsAgreeWithOpenGL(t *testing.T) {
	gl := newOpenGL(t)
	for _, e := range randomPrograms(40, false) {
		if apart := pixelsApart(t, gl, frameOf(t, e, 40, 12)); apart > 0 {
			t.Errorf("%s: %d pixels differ by more than 2:\n%s", e.Name, apart, e.Source)
		}
	}
}

func TestLanguageOnOpenGL(t *testing.T) { languageHolds(t, newOpenGL(t)) }

func TestScaleOnOpenGL(t *testing.T) { scaleHolds(t, newOpenGL(t)) }
