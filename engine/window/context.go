//go:build cgo

package window

import (
	"errors"
	"fmt"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/opengl"
	"github.com/multiplane2d/multiplane/render"
)

// Context is an OpenGL 3.3 core context. It belongs to the goroutine that made
// it, which stays locked to its thread until Close.
type Context struct {
	window *sdl.Window
	gl     sdl.GLContext
	// windows is where the window came from, and goes back to.
	windows glWindows
}

// glContext is the kind of context that this platform's renderers draw in.
type glContext = Context

// glWindows supplies the windows of contexts. Its caller holds the video lock.
type glWindows interface {
	take() (*sdl.Window, error)
	giveBack(*sdl.Window)
}

// freshWindows makes a window for each context, and destroys it with that.
type freshWindows struct{}

func (freshWindows) take() (*sdl.Window, error) { return createWindow(sdl.WINDOW_OPENGL) }
func (freshWindows) giveBack(w *sdl.Window)     { destroyWindow(w) }

// NewOffscreenContext makes a context that needs no display, and makes it current.
// Goroutines may each have their own at the same time, except on macOS, where only the
// main goroutine may have any. Draw to framebuffer objects: its default framebuffer is tiny.
func NewOffscreenContext() (*Context, error) { return newContextOf(freshWindows{}, desktopGL) }

func newOffscreenContext() (*Context, error) { return newContext(freshWindows{}) }

// glProfile is a kind of OpenGL that the renderer can draw with.
type glProfile uint8

const (
	desktopGL  glProfile = iota // 3.3 core
	embeddedGL                  // ES 3.0, which is the best that a Raspberry Pi has
)

func (p glProfile) String() string {
	if p == embeddedGL {
		return "OpenGL ES 3.0"
	}
	return "GL 3.3 core"
}

// request sets what SDL asks of the next window and context.
func (p glProfile) request() error {
	mask, minor := sdl.GL_CONTEXT_PROFILE_CORE, 3
	if p == embeddedGL {
		mask, minor = sdl.GL_CONTEXT_PROFILE_ES, 0
	}
	return errors.Join(
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MAJOR_VERSION, 3),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MINOR_VERSION, minor),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_PROFILE_MASK, mask),
		sdl.GLSetAttribute(sdl.GL_RED_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_GREEN_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_BLUE_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_DEPTH_SIZE, 0),
	)
}

// newContext makes a context of either profile.
func newContext(windows glWindows) (*Context, error) {
	return newContextOf(windows, desktopGL, embeddedGL)
}

// newContextOf makes a context of the first profile that the driver has. It uses the video
// driver that is running, if there is one.
func newContextOf(windows glWindows, profiles ...glProfile) (*Context, error) {
	driver := "offscreen"
	if alwaysHasDesktop {
		driver = "" // the offscreen driver needs EGL, which these systems lack
	}
	if err := acquireVideo(driver); err != nil {
		var version sdl.Version
		sdl.GetVersion(&version)
		return nil, noVideoDriver(driver, version, err)
	}
	c := &Context{windows: windows}
	var refusals []string
	for _, profile := range profiles {
		err := c.create(profile)
		if err == nil {
			return c, nil
		}
		refusals = append(refusals, fmt.Sprintf("no %v context: %v", profile, err))
	}
	releaseVideo()
	return nil, errors.New(strings.Join(refusals, ", and "))
}

// noVideoDriver names SDL's version as the cause where it is.
func noVideoDriver(driver string, v sdl.Version, err error) error {
	const firstMinorWithOffscreen = 26
	if driver == "offscreen" && v.Minor < firstMinorWithOffscreen {
		return fmt.Errorf("OpenGL with no display needs SDL 2.%d or later, and this is %d.%d.%d: %w",
			firstMinorWithOffscreen, v.Major, v.Minor, v.Patch, err)
	}
	return fmt.Errorf("no video driver: %w", err)
}

func (c *Context) create(profile glProfile) error {
	video.Lock()
	defer video.Unlock()
	err := profile.request()
	if err != nil {
		return err
	}
	c.window, err = c.windows.take()
	if err != nil {
		return err
	}
	// A driver tells of a reset of the GPU only if asked to, and some refuse to be asked.
	const loseContextOnReset, noNotification = 1, 0
	for _, strategy := range []int{loseContextOnReset, noNotification} {
		_ = sdl.GLSetAttribute(sdl.GL_CONTEXT_RESET_NOTIFICATION, strategy)
		c.gl, err = c.window.GLCreateContext()
		if err == nil {
			return nil
		}
	}
	c.windows.giveBack(c.window)
	return err
}

// newRenderer starts a renderer in c, which must be current.
func (c *Context) newRenderer() (*opengl.Renderer, error) {
	return opengl.Options{ProcAddress: sdl.GLGetProcAddress, Exclusive: true}.New()
}

func (c *Context) closed() bool { return c.gl == nil }

// MakeCurrent makes c current again, for a goroutine that has several contexts.
func (c *Context) MakeCurrent() error {
	video.Lock()
	defer video.Unlock()
	if c.closed() {
		return render.ErrClosed
	}
	return c.window.GLMakeCurrent(c.gl)
}

// Close destroys the context with all its GL objects. A second call does nothing.
func (c *Context) Close() error {
	if c.closed() {
		return nil
	}
	defer releaseVideo()
	video.Lock()
	defer video.Unlock()
	sdl.GLDeleteContext(c.gl)
	c.windows.giveBack(c.window)
	*c = Context{}
	return nil
}
