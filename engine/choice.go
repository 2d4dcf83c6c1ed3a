package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/render"
)

// Choice says which renderer to use. It is a flag.Value. The zero Choice means Auto.
type Choice string

// The choices.
const (
	// Auto takes OpenGL if a GPU runs it, and otherwise Software, which is many
	// times faster than OpenGL emulated on the same processor.
	Auto     Choice = "auto"
	Software Choice = "software"
	// OpenGL takes any GL 3.3, emulated or not, and fails if there is none.
	OpenGL Choice = "opengl"
)

func (c Choice) String() string { return string(cmp.Or(c, Auto)) }

// Set sets c to the choice of the given name.
func (c *Choice) Set(name string) error {
	switch choice := Choice(name); choice {
	case Auto, Software, OpenGL:
		*c = choice
		return nil
	}
	return fmt.Errorf("unknown renderer %q: use %s, %s or %s", name, Auto, Software, OpenGL)
}

// Host supplies the renderer that needs cgo. Package window has one that needs
// no display, and its windows are [Display]s.
type Host interface {
	// OpenGL starts a renderer on a context of its own, which closes with it.
	OpenGL() (GL, error)
}

// GL is an OpenGL renderer.
type GL interface {
	render.Renderer
	// Device names the GPU, or the driver that stands in for one.
	Device() string
	// Hardware is false if the driver draws on the CPU.
	Hardware() bool
	// Twin starts a second renderer on the same context, which a [Display] shows in
	// the same window. Close it first.
	Twin() (render.Renderer, error)
}

// Renderer is the outcome of a [Choice].
type Renderer struct {
	render.Renderer
	Name   Choice // Software or OpenGL
	Device string // the GPU, or the processor's instruction set
	// Fallback is why Auto passed over OpenGL or a lost one was not replaced, or nil.
	Fallback error
}

// NewRenderer starts the renderer that o chooses. [New] calls it for a game; it
// also serves a program with its own loop, which must close the renderer.
func (o Options) NewRenderer() (Renderer, error) {
	var choice Choice
	if err := choice.Set(o.Renderer.String()); err != nil {
		return Renderer{}, err
	}
	var fallback error
	if choice != Software {
		r, err := o.startGL(choice == Auto)
		if err == nil || choice == OpenGL {
			return r, err
		}
		fallback = err
	}
	r := o.Software.New()
	return Renderer{Renderer: r, Name: Software, Device: string(r.InstructionSet()), Fallback: fallback}, nil
}

func (o Options) startGL(onlyHardware bool) (Renderer, error) {
	if o.Host == nil {
		return Renderer{}, errors.New("opengl cannot start: Options.Host is not set")
	}
	gl, err := o.Host.OpenGL()
	if err != nil {
		return Renderer{}, fmt.Errorf("opengl cannot start: %w", err)
	}
	device := gl.Device()
	if onlyHardware && !gl.Hardware() {
		return Renderer{}, errors.Join(fmt.Errorf("opengl has no GPU: %s draws on the CPU", device), gl.Close())
	}
	return Renderer{Renderer: gl, Name: OpenGL, Device: device}, nil
}
