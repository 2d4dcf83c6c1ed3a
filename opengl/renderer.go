//go:build cgo || js

package opengl

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/opengl/internal/batch"
	"github.com/multiplane2d/multiplane/opengl/internal/gl"
	"github.com/multiplane2d/multiplane/render"
)

// ErrContextLost is matched when a renderer's context was reset by the driver, was
// destroyed, or is not the current one. See [Renderer.Reset].
var ErrContextLost = errors.New("opengl: the context is lost or not current")

const smallestLimit = 64

// Options tune a renderer. None of them changes a pixel.
type Options struct {
	// ProcAddress finds a GL function, as SDL_GL_GetProcAddress does. The default asks the system's
	// GL library. The functions are loaded once for the process. A browser needs none.
	ProcAddress func(name string) unsafe.Pointer
	// Exclusive says that no other code needs the context's state to be kept, which saves reading
	// it from the driver in every call. In a browser it also says that no code changes that state,
	// other than renderers and their commands, which saves setting it in every call.
	Exclusive bool
	// TextureBudget is the size in bytes at which the atlas evicts the images unused for longest,
	// in place of growing. It is exceeded only while single frames need more images. Targets and
	// composed groups may have half of it, and past that are drawn again in place of being kept.
	// The default is 512 MiB, of which targets may have 128 MiB or four screens.
	TextureBudget int
	// KeepOrder turns off the regrouping of draws that do not overlap.
	KeepOrder bool
	// MaxTextureSide and MaxBufferTexels lower the driver's limits, to try out what a weaker one
	// would do. The second is the most quads and triangles in one draw call, each of which is a
	// texel of the order. Each is 0, or at least 64. The second is 2^20 by default.
	MaxTextureSide, MaxBufferTexels int
}

// Renderer is a [render.Renderer] that draws in a framebuffer of its own.
type Renderer struct {
	options Options
	open    func() (*gl.Context, error)
	driver  Driver
	device  *device // nil once closed
	batcher *batch.Batcher

	system, releases uint64 // of the last frame
}

func (o Options) newRenderer(open func() (*gl.Context, error)) (*Renderer, error) {
	if o.TextureBudget < 0 {
		return nil, fmt.Errorf("opengl: the texture budget %d is negative", o.TextureBudget)
	}
	for _, limit := range [...]int{o.MaxTextureSide, o.MaxBufferTexels} {
		if limit != 0 && limit < smallestLimit {
			return nil, fmt.Errorf("opengl: a limit of %d is too low: the least is %d", limit, smallestLimit)
		}
	}
	r := &Renderer{options: o, open: open}
	if err := r.start(); err != nil {
		return nil, err
	}
	return r, nil
}

// start gives the renderer a new device, in place of any that it has.
func (r *Renderer) start() error {
	context, err := r.open()
	if err != nil {
		return err
	}
	d, err := r.options.newDevice(context)
	if err != nil {
		return err
	}
	r.stop()
	r.driver, r.device = driverOf(context), d
	r.startBatcher()
	return nil
}

func (r *Renderer) startBatcher() {
	r.batcher = batch.New(r.device, r.device.limits, batch.Options{TextureBudget: r.options.TextureBudget, KeepOrder: r.options.KeepOrder})
}

// stop deletes the renderer's GL objects, unless they went with their context.
func (r *Renderer) stop() {
	if r.device == nil {
		return
	}
	if r.device.pipeline.usable() {
		r.batcher.Release()
	}
	r.device.close()
	r.device, r.batcher = nil, nil
}

// Reset starts again after the renderer's context was lost: in the current context or, in a browser,
// in the same one once it has been restored. The next frame sends all that it needs; ids and images
// stay as they are. If Reset fails it may be called again.
func (r *Renderer) Reset() error {
	if r.device == nil {
		return render.ErrClosed
	}
	return r.start()
}

// Driver describes the renderer's context.
func (r *Renderer) Driver() Driver { return r.driver }

// Caps returns every built-in capability.
func (r *Renderer) Caps() render.Caps {
	return render.CapsDrawing | render.CapGLSL | render.CapCommands
}

// Draw draws the Region of f. It does not wait for the GPU to finish. The first call compiles
// all the built-in shaders.
func (r *Renderer) Draw(f *render.Frame) (render.Stats, error) {
	if err := r.check(); err != nil {
		return render.Stats{}, err
	}
	if err := f.Check(r.Caps()); err != nil {
		return render.Stats{}, err
	}
	defer r.device.pipeline.leave()
	if err := r.device.prepare(); err != nil {
		return render.Stats{}, r.blame(err)
	}
	if f.System != r.system {
		r.forget()
	}
	if f.System != r.system || f.Releases != r.releases {
		r.device.programs.keepOnly(f.Materials)
	}
	r.system, r.releases = f.System, f.Releases
	if err := r.batcher.Draw(f); err != nil {
		// What the batcher holds may be half up to date.
		r.forget()
		return render.Stats{}, r.blame(err)
	}
	return r.batcher.Work(), nil
}

func (r *Renderer) forget() {
	r.batcher.Release()
	r.startBatcher()
}

// blame returns ErrContextLost in place of an error that came of losing the context during a call.
func (r *Renderer) blame(err error) error {
	if err != nil && !r.device.pipeline.usable() {
		return ErrContextLost
	}
	return err
}

// Compile returns the error that drawing with s would give, if the driver refuses it.
// It matches [render.ErrShader].
func (r *Renderer) Compile(s *render.Shader) error {
	if err := r.check(); err != nil {
		return err
	}
	defer r.device.pipeline.leave()
	return r.blame(r.device.programs.check(s))
}

// Read copies the pixels at dst.Rect, which must lie in the region last drawn.
func (r *Renderer) Read(dst *image.RGBA) error {
	if err := r.check(); err != nil {
		return err
	}
	_, drawn := r.batcher.Picture()
	if err := render.CheckRead(dst.Rect, drawn); err != nil || dst.Rect.Empty() {
		return err
	}
	// GL writes through a bare pointer, so this is the only check of the bounds.
	if row := 4 * dst.Rect.Dx(); dst.Stride < row || len(dst.Pix) < dst.Stride*(dst.Rect.Dy()-1)+row {
		return fmt.Errorf("opengl: cannot read %v into %d bytes with a stride of %d", dst.Rect, len(dst.Pix), dst.Stride)
	}
	defer r.device.pipeline.leave()
	r.batcher.EachTile(dst.Rect, func(t batch.Texture, origin image.Point, share image.Rectangle) {
		r.device.read(t, share.Sub(origin), dst.Pix[dst.PixOffset(share.Min.X, share.Min.Y):], dst.Stride)
	})
	return r.check()
}

// Close deletes the renderer's GL objects, unless they went with their context.
func (r *Renderer) Close() error {
	r.stop()
	return nil
}

func (r *Renderer) check() error {
	switch {
	case r.device == nil:
		return render.ErrClosed
	case !r.device.pipeline.usable():
		return ErrContextLost
	}
	return nil
}
