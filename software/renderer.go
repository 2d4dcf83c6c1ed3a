// Package software draws frames on the CPU, with no display and no cgo.
//
// It gives the same bytes on every processor and with any number of threads.
package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// Options tune a renderer. None of them changes a pixel.
type Options struct {
	// Threads is the most goroutines that draw at once. The default is GOMAXPROCS.
	Threads int
	// Plain makes the reference renderer: one thread, portable Go, a full repaint
	// of every frame, and no occlusion or caching.
	Plain bool
	// InstructionSet is the widest one to use. The default is the best there is.
	InstructionSet InstructionSet
}

// InstructionSet names a set of kernels.
type InstructionSet string

// The instruction sets.
const (
	AVX512   InstructionSet = "avx512"
	AVX2     InstructionSet = "avx2"
	NEON     InstructionSet = "neon"
	Portable InstructionSet = "go"
)

// Renderer is a [render.Renderer] that draws in memory.
type Renderer struct {
	options Options
	screen  surface
	targets map[uint32]*surface
	drawn   image.Rectangle
}

// New returns a renderer with the default options.
func New() *Renderer { return Options{}.New() }

// New returns a renderer with these options.
func (o Options) New() *Renderer { return &Renderer{options: o, targets: map[uint32]*surface{}} }

// InstructionSet returns the one in use.
func (r *Renderer) InstructionSet() InstructionSet { return Portable }

// Caps returns the whole drawing model.
func (r *Renderer) Caps() render.Caps { return render.CapsDrawing }

func (r *Renderer) pixels(f *render.Frame, i uint32) ([]render.Pixel, int) {
	if img := &f.Images[i]; img.Pix != nil || i == 0 {
		return img.Pix, img.Width
	}
	return r.targets[i].pix, r.targets[i].stride
}

// Draw draws the Region of f.
func (r *Renderer) Draw(f *render.Frame) (render.Stats, error) {
	var stats render.Stats
	if err := f.Check(r.Caps()); err != nil {
		return stats, err
	}
	for i := range f.Passes {
		p := &f.Passes[i]
		dst, area := &r.screen, f.Region.Intersect(p.Bounds)
		if p.Target != 0 {
			dst, area = &surface{}, p.Bounds
			r.targets[p.Target] = dst
		}
		dst.resize(p.Bounds.Size())
		r.paintPlain(f, p, dst, area)
		stats.RepaintedPixels += area.Dx() * area.Dy()
		r.drawn = area
	}
	return stats, nil
}

// Read copies the pixels at dst.Rect, which must lie in the region last drawn.
func (r *Renderer) Read(dst *image.RGBA) error {
	if err := render.CheckRead(dst.Rect, r.drawn); err != nil || dst.Rect.Empty() {
		return err
	}
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		copy(dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):], render.Bytes(r.screen.pix[y*r.screen.stride:][dst.Rect.Min.X:dst.Rect.Max.X]))
	}
	return nil
}

// Close frees the renderer's memory and threads.
func (r *Renderer) Close() error { return nil }
