package engine

import (
	"errors"
	"fmt"

	"github.com/multiplane2d/multiplane/engine/channel"
	"github.com/multiplane2d/multiplane/render"
)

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
	Name   Choice // Software, OpenGL or a list
	Device string // the GPU, or the processor's instruction set; for a list, each channel's
	// Fallback is why Auto passed over OpenGL or moved to it, or why a lost one was
	// not replaced, or nil.
	Fallback error
	// Shared has the channels and views of a list, or of any choice if Options.Share
	// is set. Otherwise it is nil.
	Shared *channel.Compositor
}

// NewRenderer starts the renderer that o chooses. [New] calls it for a game; it
// also serves a program with its own loop, which must close the renderer.
func (o Options) NewRenderer() (Renderer, error) {
	var choice Choice
	if err := choice.Set(o.Renderer.String()); err != nil {
		return Renderer{}, err
	}
	entries := choice.entries()
	if _, isNode := entries[0].node(); isNode || len(entries) > 1 || o.Share != nil {
		return o.startShared(entries)
	}
	return o.start(entries[0])
}

// start starts one renderer.
func (o Options) start(choice Choice) (Renderer, error) {
	if address, ok := choice.node(); ok {
		if o.Node == nil {
			return Renderer{}, fmt.Errorf("%s cannot start: Options.Node is not set", choice)
		}
		r, err := o.Node(address)
		if err != nil {
			return Renderer{}, fmt.Errorf("%s: %w", choice, err)
		}
		return Renderer{Renderer: r, Name: choice, Device: address}, nil
	}
	var fallback error
	if choice == OpenGL || choice == Auto && !o.Software.Plain {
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
