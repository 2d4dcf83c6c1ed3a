//go:build cgo

package opengl_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/rendertest"
	"github.com/multiplane2d/multiplane/render/testenv"
)

// tiny makes the smallest of scenes need several tiles, layers and pages.
var tiny = opengl.Options{MaxTextureSide: 100, MaxBufferTexels: 200, TextureBudget: 64 << 10}

// The suite runs several times over, so each run takes fewer random scenes than usual.
var hardware = rendertest.Options{Accuracy: rendertest.Hardware, Seeds: 3}

func runSuite(t *testing.T, o opengl.Options, options rendertest.Options) {
	t.Helper()
	rendertest.Run(t, func(t *testing.T) render.Renderer { return newRenderer(t, o) }, options)
}

func TestSuite(t *testing.T) { runSuite(t, opengl.Options{}, hardware) }

func TestSuiteInOrder(t *testing.T) {
	runSuite(t, opengl.Options{KeepOrder: true, Exclusive: true}, hardware)
}

func TestSuiteWithTinyLimits(t *testing.T) { runSuite(t, tiny, hardware) }

// Softpipe has OpenGL 3.3 and little more, and is very slow. Mesa reads its choice of driver once,
// so the test runs itself again.
func TestSuiteOnSoftpipe(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped with -short")
	}
	const choice = "GALLIUM_DRIVER"
	driver := newRenderer(t, opengl.Options{}).Driver().Renderer
	switch {
	case strings.Contains(driver, "softpipe"):
		runSuite(t, opengl.Options{}, rendertest.Options{Accuracy: rendertest.CutOutsOnly, Seeds: 1})
		t.Run("Tiles", TestPicturesOverTheTextureLimit)
		t.Run("Sources", TestSourcePixelsAreExact)
	case os.Getenv(choice) != "" || !strings.Contains(driver, "llvmpipe"):
		testenv.Missing(t, "softpipe cannot take the place of "+driver)
	default:
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), choice+"=softpipe", "CI=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
}
