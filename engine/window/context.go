//go:build cgo

package window

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/veandco/go-sdl2/sdl"
)

// Context is an OpenGL 3.3 core context. It belongs to the goroutine that made
// it, which stays locked to its thread until Close.
type Context struct {
	window *sdl.Window
	gl     sdl.GLContext
}

// NewOffscreenContext makes a context that needs no display, and makes it current.
// Goroutines may each have their own at the same time. Draw to framebuffer
// objects: its default framebuffer is tiny.
func NewOffscreenContext() (*Context, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return newContext("") // the offscreen driver needs EGL, and a hidden window does as well
	}
	return newContext("offscreen")
}

func newContext(driver string) (*Context, error) {
	runtime.LockOSThread()
	video.Lock()
	defer video.Unlock()
	if err := acquireVideo(driver); err != nil {
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("no video driver: %w", err)
	}
	c := &Context{}
	if err := c.create(); err != nil {
		return nil, errors.Join(fmt.Errorf("no GL 3.3 core context: %w", err), c.destroy())
	}
	return c, nil
}

func (c *Context) create() (err error) {
	err = errors.Join(
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MAJOR_VERSION, 3),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MINOR_VERSION, 3),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_PROFILE_MASK, sdl.GL_CONTEXT_PROFILE_CORE),
		sdl.GLSetAttribute(sdl.GL_RED_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_GREEN_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_BLUE_SIZE, 8),
		sdl.GLSetAttribute(sdl.GL_DEPTH_SIZE, 0),
	)
	if err != nil {
		return err
	}
	if c.window, err = sdl.CreateWindow("", 0, 0, 64, 64, sdl.WINDOW_OPENGL|sdl.WINDOW_HIDDEN); err != nil {
		return err
	}
	c.gl, err = c.window.GLCreateContext()
	return err
}

// MakeCurrent makes c current again, for a goroutine that has several contexts.
func (c *Context) MakeCurrent() error {
	video.Lock()
	defer video.Unlock()
	if c.gl == nil {
		return errors.New("the GL context is closed")
	}
	return c.window.GLMakeCurrent(c.gl)
}

// Close destroys the context with all its GL objects. A second call does nothing.
func (c *Context) Close() error {
	video.Lock()
	defer video.Unlock()
	if c.gl == nil {
		return nil
	}
	return c.destroy()
}

func (c *Context) destroy() (err error) {
	if c.gl != nil {
		sdl.GLDeleteContext(c.gl)
	}
	if c.window != nil {
		err = c.window.Destroy()
	}
	*c = Context{}
	releaseVideo()
	runtime.UnlockOSThread()
	return err
}
