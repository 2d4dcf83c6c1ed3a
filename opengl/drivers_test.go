//go:build cgo

package opengl_test

import (
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine/window"
	"github.com/multiplane2d/multiplane/engine/window/xvfb"
	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/testenv"
)

func newContext(t testing.TB) *window.Context {
	t.Helper()
	context, err := window.NewOffscreenContext()
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	t.Cleanup(func() { check(t, context.Close()) })
	return context
}

// newRenderer makes a renderer in a new context, in which any GL error fails the test.
func newRenderer(t testing.TB, o opengl.Options) *opengl.Renderer {
	t.Helper()
	newContext(t)
	return watchedRenderer(t, o)
}

// watchedRenderer makes a renderer in the current context, in which any GL error fails the test.
func watchedRenderer(t testing.TB, o opengl.Options) *opengl.Renderer {
	t.Helper()
	r, err := o.New()
	check(t, err)
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DONT_CARE, 0, nil, false)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DEBUG_SEVERITY_HIGH, 0, nil, true)
	t.Cleanup(func() {
		check(t, r.Close())
		text := make([]byte, 4096)
		for gl.GetDebugMessageLog(1, int32(len(text)), nil, nil, nil, nil, nil, unsafe.SliceData(text)) > 0 {
			t.Errorf("the driver says: %s", gl.GoStr(&text[0]))
		}
	})
	return r
}

// inChild runs the test again with settings that Mesa reads only once in a process. It
// returns true in the process that has them.
func inChild(t *testing.T, settings ...string) bool {
	t.Helper()
	const flag = "OPENGL_TEST_CHILD"
	if os.Getenv(flag) != "" {
		return true
	}
	if driver := newRenderer(t, opengl.Options{}).Driver(); !strings.Contains(driver.Renderer, "llvmpipe") {
		testenv.Missing(t, "the test needs llvmpipe, and the driver is "+driver.String())
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", fmt.Sprint("-test.short=", testing.Short()))
	child.Env = append(append(os.Environ(), settings...), flag+"=1", "CI=1")
	if out, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return false
}

// newSDLContext makes a context of the given profile and version current. SDL must have been started.
func newSDLContext(t testing.TB, profile, major, minor int) sdl.GLContext {
	t.Helper()
	check(t, errors.Join(
		sdl.GLSetAttribute(sdl.GL_CONTEXT_PROFILE_MASK, profile),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MAJOR_VERSION, major),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MINOR_VERSION, minor),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_RESET_NOTIFICATION, 0)))
	window, err := sdl.CreateWindow("", 0, 0, 16, 16, sdl.WINDOW_OPENGL|sdl.WINDOW_HIDDEN)
	check(t, err)
	context, err := window.GLCreateContext()
	check(t, err)
	t.Cleanup(func() {
		sdl.GLDeleteContext(context)
		check(t, window.Destroy())
	})
	return context
}

func TestAWindowWithNoFramebufferSkipsTheFrame(t *testing.T) {
	// Only with EGL on X11 does SDL make a context current without a window.
	t.Setenv("DISPLAY", xvfb.Start(t).Name)
	t.Setenv("SDL_VIDEO_X11_FORCE_EGL", "1")
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	check(t, sdl.VideoInit("x11"))
	t.Cleanup(sdl.VideoQuit)
	context := newSDLContext(t, sdl.GL_CONTEXT_PROFILE_CORE, 3, 3)
	var none *sdl.Window
	check(t, none.GLMakeCurrent(context))
	if gl.CheckFramebufferStatus(gl.DRAW_FRAMEBUFFER) != gl.FRAMEBUFFER_UNDEFINED {
		testenv.Missing(t, "the driver cannot make a context current without a window")
	}
	r, err := opengl.New()
	check(t, err)
	check(t, r.Present(opengl.Output{Size: image.Pt(40, 40), Clear: true}))
	if code := gl.GetError(); code != gl.NO_ERROR {
		t.Errorf("presenting left the GL error %#x", code)
	}
}

func TestAnotherContextWithTheSameNamesIsRefused(t *testing.T) {
	s := newStage(t, opengl.Options{}, 40, 40)
	s.scatter(5, render.Normal)
	s.draw()
	other := newStage(t, opengl.Options{}, 40, 40)
	other.scatter(5, render.Normal)
	other.draw()
	before := objects()
	if _, err := s.r.Draw(other.frame); !errors.Is(err, opengl.ErrContextLost) {
		t.Errorf("Draw in another renderer's context returned %v, want ErrContextLost", err)
	}
	check(t, s.r.Close())
	if after := objects(); after != before {
		t.Errorf("closing the first renderer took the second's objects from %d to %d", before, after)
	}
	other.drawLike(0)
}

func TestARefusedShaderIsAnErrorFromNew(t *testing.T) {
	if !inChild(t, "MESA_GL_VERSION_OVERRIDE=3.3", "MESA_GLSL_VERSION_OVERRIDE=150") {
		return
	}
	newContext(t)
	_, err := opengl.New()
	if err == nil || !strings.Contains(err.Error(), "refused a built-in shader") || errors.Is(err, render.ErrShader) {
		t.Errorf("New returned %v, want an error that blames the driver", err)
	}
	if n := objects(); n != 0 {
		t.Errorf("%d objects are left", n)
	}
}
