//go:build cgo && !nogl

package remote

import (
	"bytes"
	"testing"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// An OpenGL renderer fails on any thread but its own, and is the only one that runs shaders from afar.
func TestOpenGLNodeDrawsAsLocalOpenGLDoes(t *testing.T) {
	local, err := window.Offscreen{}.OpenGL()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	defer local.Close()
	c, used := connected(t, NodeOptions{NewRenderer: func() (render.Renderer, error) { return window.Offscreen{}.OpenGL() }}), render.Caps(0)
	for seed := range uint64(2) {
		scene := rendertest.Random{Seed: seed, Width: 96, Height: 64, Shaders: true}.New()
		for range 25 {
			f, err := scene.Next()
			must(t, err)
			want, err := render.Screenshot(local, f)
			must(t, err)
			got, err := render.Screenshot(c, f)
			must(t, err)
			used |= f.Requires
			if !bytes.Equal(got.Pix, want.Pix) {
				t.Fatalf("seed %d: frame %d differs", seed, f.Seq)
			}
		}
	}
	if missing := (render.CapShaders | render.CapMeshes | render.CapTargets) &^ used; missing != 0 {
		t.Errorf("the scenes had no %v", missing)
	}
}
