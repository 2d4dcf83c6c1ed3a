//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

// ErrContextLost is matched when a renderer's context was reset by the driver, was
// destroyed, or is not the current one. See [Renderer.Reset].
var ErrContextLost = errors.New("opengl: the context is lost or not current")

const (
	defaultBudget = 512 << 20
	smallestLimit = 64
)

// Options tune a renderer. None of them changes a pixel.
type Options struct {
	// ProcAddress finds a GL function, as SDL_GL_GetProcAddress does. The default
	// asks the system's GL library. The functions are loaded once for the process.
	ProcAddress func(name string) unsafe.Pointer
	// Exclusive says that no other code needs the context's state to be kept, which
	// saves reading it from the driver in every call.
	Exclusive bool
	// TextureBudget is the size in bytes at which the atlas evicts the images unused
	// for longest, in place of growing. It is exceeded only while single frames need
	// more. The default is 512 MiB.
	TextureBudget int
	// KeepOrder turns off the regrouping of draws that do not overlap.
	KeepOrder bool
	// MaxTextureSide and MaxBufferTexels lower the driver's limits, to try out what a
	// weaker one would do. Each is 0, or at least 64.
	MaxTextureSide, MaxBufferTexels int
}

// Renderer is a [render.Renderer] that draws in a framebuffer of its own.
type Renderer struct {
	options Options
	driver  Driver
	cache   *cache // nil once closed
	callers *state // to go back to
	lost    bool
}

// New returns a renderer with the default options, in the current context.
func New() (*Renderer, error) { return Options{}.New() }

// New returns a renderer with these options, in the current context.
func (o Options) New() (*Renderer, error) {
	if o.TextureBudget < 0 {
		return nil, fmt.Errorf("opengl: the texture budget %d is negative", o.TextureBudget)
	}
	for _, limit := range [...]int{o.MaxTextureSide, o.MaxBufferTexels} {
		if limit != 0 && limit < smallestLimit {
			return nil, fmt.Errorf("opengl: a limit of %d is too low: the least is %d", limit, smallestLimit)
		}
	}
	r := &Renderer{options: o, callers: &state{}}
	if err := r.open(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Renderer) open() error {
	d, err := r.options.newDevice()
	if err != nil {
		return err
	}
	r.driver, r.cache, r.lost = d.driver, r.options.newCache(d, 0), false
	r.enter()
	d.mark()
	// A driver that cannot compile our shaders is found out now, while another renderer can be chosen.
	d.program(0, nil)
	r.leave()
	if d.fault != nil {
		d.release()
	}
	return d.fault
}

// Reset starts again in the current context, after the renderer's own was lost. It
// deletes nothing, since the old objects went with their context. The next frame
// sends all that it needs; ids and images stay as they are.
func (r *Renderer) Reset() error {
	if r.cache == nil {
		return render.ErrClosed
	}
	return r.open()
}

// Driver describes the renderer's context.
func (r *Renderer) Driver() Driver { return r.driver }

// Caps returns every built-in capability.
func (r *Renderer) Caps() render.Caps {
	return render.CapsDrawing | render.CapGLSL | render.CapCommands
}

// Draw draws the Region of f. It does not wait for the GPU to finish.
func (r *Renderer) Draw(f *render.Frame) (render.Stats, error) {
	if err := r.check(); err != nil {
		return render.Stats{}, err
	}
	if err := f.Check(r.Caps()); err != nil {
		return render.Stats{}, err
	}
	if f.System != r.cache.system {
		r.forget(f.System)
	}
	if r.cache.current(f) {
		return render.Stats{}, nil
	}
	r.enter()
	defer r.leave()
	r.cache.draw(f)
	return r.cache.stats.Stats, r.takeFault()
}

// Read copies the pixels at dst.Rect, which must lie in the region last drawn.
func (r *Renderer) Read(dst *image.RGBA) error {
	if err := r.check(); err != nil {
		return err
	}
	if err := render.CheckRead(dst.Rect, r.cache.screen.drawn); err != nil || dst.Rect.Empty() {
		return err
	}
	// GL writes through a bare pointer, so this is the only check of the bounds.
	if row := 4 * dst.Rect.Dx(); dst.Stride < row || len(dst.Pix) < dst.Stride*(dst.Rect.Dy()-1)+row {
		return fmt.Errorf("opengl: cannot read %v into %d bytes with a stride of %d", dst.Rect, len(dst.Pix), dst.Stride)
	}
	r.enter()
	defer r.leave()
	r.cache.screen.read(dst)
	return nil
}

// Close deletes the renderer's GL objects, unless they went with their context.
func (r *Renderer) Close() error {
	if r.check() == nil {
		r.cache.release()
		r.cache.device.release()
	}
	r.cache = nil
	return nil
}

func (r *Renderer) check() error {
	if r.cache == nil {
		return render.ErrClosed
	}
	// A driver reports a reset only while it lasts.
	if r.lost = r.lost || r.cache.wasReset(); r.lost || !r.cache.isCurrent() {
		return ErrContextLost
	}
	return nil
}

func (r *Renderer) forget(system uint64) {
	if system != r.cache.system {
		r.cache.dropShaders(nil)
	}
	r.cache.release()
	r.cache = r.options.newCache(r.cache.device, system)
}

// takeFault returns what went wrong in this call, if anything did, and then drops
// the cache, which may be half up to date.
func (r *Renderer) takeFault() error {
	err := r.cache.fault
	if err != nil {
		r.cache.fault = nil
		r.forget(r.cache.system)
	}
	return err
}

func (r *Renderer) enter() {
	if !r.options.Exclusive {
		r.callers.save()
	}
	r.cache.neutral.apply()
}

func (r *Renderer) leave() {
	if r.options.Exclusive {
		// Nothing of ours stays bound, so a swap or a deletion finds what it expects.
		r.cache.neutral.apply()
	} else {
		r.callers.apply()
	}
}
