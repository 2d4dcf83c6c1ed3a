package rendertest_test

import (
	"testing"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
	"github.com/multiplane2d/multiplane/software"
)

func TestSoftware(t *testing.T) {
	rendertest.Run(t, func(*testing.T) render.Renderer { return software.New() }, rendertest.Options{})
}

func TestPlainSoftware(t *testing.T) {
	rendertest.Run(t, func(*testing.T) render.Renderer { return software.Options{Plain: true}.New() }, rendertest.Options{Plain: true, Seeds: 1})
}

// The suite skips PngSuite where it is missing, which must not go unnoticed in CI.
func TestPngSuiteIsAtHand(t *testing.T) { testenv.Data(t, "data", "pngsuite") }

func BenchmarkSoftware(b *testing.B) {
	rendertest.Benchmark(b, func(*testing.B) render.Renderer { return software.New() })
}
