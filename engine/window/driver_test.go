//go:build cgo && linux

package window_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
)

// Mesa reads its settings once, so each driver is tried in a process of its own.
func TestAutoOnEachKindOfDriver(t *testing.T) {
	const displayVariable = "MULTIPLANE_TEST_DISPLAY"
	if name := os.Getenv(displayVariable); name != "" {
		s := playOnAnyDriver(t, &xvfb.Display{Name: name}, engine.Auto)
		s.inStep(func(e *engine.Engine) {
			fmt.Printf("%s, egl %s: %v\n", e.Renderer().Name, sdl.GetHint("SDL_VIDEO_X11_FORCE_EGL"), e.Renderer().Fallback)
		})
		return
	}
	must(t, offscreenContext(t).Close())
	x := xvfb.Start(t)
	const gpu = "force_gl_renderer=Acme"
	for want, settings := range map[string][]string{
		"opengl, egl 0: <nil>":                   {gpu},
		"software, egl 1: opengl has no GPU":     {"LIBGL_ALWAYS_SOFTWARE=1"},
		"software, egl 1: .*refused a built-in":  {gpu, "MESA_GL_VERSION_OVERRIDE=3.3", "MESA_GLSL_VERSION_OVERRIDE=150"},
		"software, egl 1: opengl cannot start: ": {gpu, "LIBGL_DRIVERS_PATH=" + t.TempDir()},
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), displayVariable+"="+x.Name, "SDL_VIDEODRIVER=x11")
		child.Env = append(child.Env, settings...)
		out, err := child.CombinedOutput()
		if err != nil || !regexp.MustCompile(want).Match(out) {
			t.Errorf("with %q, want %q: %v: %s", settings, want, err, out)
		}
	}
}

// With only OpenGL 3.1 beside ES, the driver is like a Raspberry Pi's.
func TestAutoTakesESWhereThereIsNo33(t *testing.T) {
	const versionVariable = "MESA_GL_VERSION_OVERRIDE"
	if os.Getenv(versionVariable) == "" {
		must(t, offscreenContext(t).Close())
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), versionVariable+"=3.1", "force_gl_renderer=Acme", "SDL_VIDEODRIVER=x11")
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
		return
	}
	s := playOnAnyDriver(t, xvfb.Start(t), engine.Auto)
	s.inStep(func(e *engine.Engine) {
		if r := e.Renderer(); !strings.Contains(r.Device, "OpenGL ES 3") {
			t.Errorf("auto took %s on %s: %v", r.Name, r.Device, r.Fallback)
		}
	})
	s.expect("the picture", image.Pt(3, 2), image.Pt(200, 100), image.Rect(40, 5, 160, 95))
}
