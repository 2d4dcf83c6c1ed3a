package software_test

import (
	"bytes"
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/software"
)

func TestASmallSurfaceBudgetChangesNoPixel(t *testing.T) {
	for seed := range uint64(12) {
		scene := rendertest.Random{Seed: seed, Shaders: seed%2 == 0}.New()
		plain, tight := software.Options{Plain: true}.New(), software.Options{SurfaceBytes: 1 + int(seed)*4000, Plain: seed == 1}.New()
		for frame := range 40 {
			f := must(scene.Next())
			if !bytes.Equal(must(render.Screenshot(tight, f)).Pix, must(render.Screenshot(plain, f)).Pix) {
				t.Fatalf("seed %d, frame %d differs from the plain path", seed, frame)
			}
		}
	}
}
