//go:build cgo

package opengl_test

import (
	"image"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
)

// The suite runs several times over, so each run takes fewer random scenes than usual.
var hardware = rendertest.Options{Accuracy: rendertest.Hardware, Seeds: 3}

func runSuite(t *testing.T, o opengl.Options, options rendertest.Options) {
	t.Helper()
	rendertest.Run(t, func(t *testing.T) render.Renderer { return newRenderer(t, o) }, options)
}

func TestSuite(t *testing.T) { runSuite(t, opengl.Options{}, hardware) }

func TestSuiteWithTinyLimits(t *testing.T) { runSuite(t, tiny, hardware) }

// The child has no later version than 3.0. It also runs the options that the other suites leave out.
func TestSuiteOnES(t *testing.T) {
	if !inChild(t, "MESA_GLES_VERSION_OVERRIDE=3.0") {
		return
	}
	newES := func(t *testing.T, o opengl.Options) *opengl.Renderer {
		newContext(t) // which starts SDL
		newSDLContext(t, sdl.GL_CONTEXT_PROFILE_ES, 3, 0)
		r := watchedRenderer(t, o)
		if version := r.Driver().Version; !strings.HasPrefix(version, "OpenGL ES 3.0") {
			t.Fatalf("the context is of %s", version)
		}
		return r
	}
	rendertest.Run(t, func(t *testing.T) render.Renderer { return newES(t, opengl.Options{KeepOrder: true, Exclusive: true}) }, hardware)
	t.Run("SharingWithTinyLimits", func(t *testing.T) {
		s := newStage(t, tiny, 200, 150)
		s.r = newES(t, tiny)
		s.fadedGroups(30, 40)
		s.drawLike(4)
		check(t, s.r.Present(opengl.Output{Size: image.Pt(16, 16), Clear: true}))
	})
}

// Softpipe has OpenGL 3.3 and little more, and is very slow.
func TestSuiteOnSoftpipe(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped with -short")
	}
	if inChild(t, "GALLIUM_DRIVER=softpipe") {
		runSuite(t, opengl.Options{}, rendertest.Options{Accuracy: rendertest.CutOutsOnly, Seeds: 1})
		t.Run("Tiles", TestPicturesOverTheTextureLimit)
		t.Run("Sources", TestSourcePixelsAreExact)
	}
}
