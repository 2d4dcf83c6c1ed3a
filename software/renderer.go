// Package software draws frames on the CPU, with no display and no cgo.
//
// Only the damaged part of a frame is repainted. Threads first sort its quads into bands
// of rows, and then take the bands in turn and paint them with vector kernels. Where sprites
// pile up, the pixels that others hide are found first and left out. A sprite's clear margins
// are skipped, and one whose transform and effects rest is drawn from a prepared copy. None of
// this changes a pixel: the bytes are the same on every processor and with any number of threads.
package software

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/crew"
	"github.com/multiplane2d/multiplane/render/surfaces"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// Options tune a renderer. None of them changes a pixel.
type Options struct {
	// Threads is the most goroutines that draw at once. The default is GOMAXPROCS.
	// Light frames take fewer.
	Threads int
	// InstructionSet is the one to use if the processor has it. The default is the
	// fastest that it has. With a name that is none of the constants, Draw fails.
	InstructionSet InstructionSet
	// PreparedBytes is the memory for prepared copies of transformed and recoloured
	// sprites. The default is 32 MiB, taken as needed, and the least is about 2 MiB.
	// A negative value turns them off.
	PreparedBytes int
	// SurfaceBytes is the memory for render targets and composed groups. Past it they
	// are drawn again when they are needed. The default is [surfaces.DefaultBudget].
	SurfaceBytes int
	// Plain makes the reference renderer: one thread, portable Go, a full repaint
	// of every frame, and no occlusion or caching. It is very slow.
	Plain bool
}

const defaultPreparedBytes = 32 << 20

// InstructionSet names a set of kernels.
type InstructionSet string

// The instruction sets. The purego build tag leaves only Portable.
const (
	AVX512   InstructionSet = "avx512"
	AVX2     InstructionSet = "avx2"
	NEON     InstructionSet = "neon"
	Portable InstructionSet = "go"
)

func (s InstructionSet) check() error {
	known := []InstructionSet{AVX512, AVX2, NEON, Portable}
	if s != "" && !slices.Contains(known, s) {
		return fmt.Errorf("unknown instruction set %q: want one of %q", s, known)
	}
	return nil
}

// kernels returns those of s if the processor has it, and otherwise the fastest.
func (s InstructionSet) kernels() *kernel.Set {
	sets := kernel.Sets()
	for _, set := range sets {
		if set.Name == string(s) {
			return set
		}
	}
	return sets[0]
}

// Renderer is a [render.Renderer] that draws in memory. No goroutine of its own
// outlives a frame by more than a moment.
type Renderer struct {
	set    InstructionSet
	tuning tuning
	// unusable is why nothing can be drawn: a bad option, or having been closed.
	unusable error
	frames   uint64
	drawn    image.Rectangle

	keeper    surfaces.Keeper
	images    images
	passes    passPainter
	repainter repainter
	presenter presenter
}

// New returns a renderer with the default options.
func New() *Renderer { return Options{}.New() }

// New returns a renderer with these options.
func (o Options) New() *Renderer { return o.newTuned(defaultTuning()) }

func (o Options) newTuned(t tuning) *Renderer {
	r := &Renderer{tuning: t, unusable: o.InstructionSet.check(), keeper: surfaces.Keeper{Budget: o.SurfaceBytes}}
	if o.Plain {
		o.Threads, o.InstructionSet = 1, Portable
	}
	kernels, threads := o.InstructionSet.kernels(), crew.New(o.Threads)
	r.set = InstructionSet(kernels.Name)
	r.repainter.init(&r.tuning, kernels, threads, &r.images, cmp.Or(o.PreparedBytes, defaultPreparedBytes))
	r.passes = passPainter{tuning: &r.tuning, images: &r.images, repainter: &r.repainter}
	if o.Plain {
		r.passes.plain = &plainPainter{images: &r.images}
	}
	r.presenter = newPresenter(&r.tuning, kernels, threads)
	return r
}

// InstructionSet returns the one in use.
func (r *Renderer) InstructionSet() InstructionSet { return r.set }

// Caps returns all the drawing model that needs no OpenGL.
func (r *Renderer) Caps() render.Caps { return render.CapsDrawing }

// Usage is the state of a renderer's two budgets.
type Usage struct {
	// SurfaceBytes and PreparedBytes are how much is in use of the [Options] of those names.
	SurfaceBytes, PreparedBytes int64
	// PreparedEvictions counts the prepared copies that have made room for others.
	PreparedEvictions int
}

// Usage returns the state of the budgets.
func (r *Renderer) Usage() Usage {
	bytes, evictions := r.repainter.prepared.usage()
	return Usage{SurfaceBytes: r.keeper.Bytes(), PreparedBytes: int64(bytes), PreparedEvictions: evictions}
}

// Draw draws the Region of f.
func (r *Renderer) Draw(f *render.Frame) (render.Stats, error) {
	if r.unusable != nil {
		return render.Stats{}, r.unusable
	}
	if err := f.Check(r.Caps()); err != nil {
		return render.Stats{}, err
	}
	r.images.beginFrame(f)
	r.repainter.beginFrame(f)
	r.passes.beginFrame(f)
	err := cmp.Or(r.keeper.Draw(f, &r.passes), r.endShading(f))
	stats := r.passes.endFrame()
	r.drawn = f.Region.Intersect(f.Screen().Bounds)

	r.frames++
	if r.frames%r.tuning.tidyFrames == 0 {
		r.images.tidy(f)
		r.repainter.tidy()
	}
	return stats, err
}

// Read copies the pixels at dst.Rect, which must lie in the region last drawn.
func (r *Renderer) Read(dst *image.RGBA) error {
	if err := r.checkRead(dst.Rect); err != nil || dst.Rect.Empty() {
		return err
	}
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		row := r.images.screen.row(y)[dst.Rect.Min.X:dst.Rect.Max.X]
		copy(dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):], render.Bytes(row))
	}
	return nil
}

func (r *Renderer) checkRead(area image.Rectangle) error {
	if r.unusable != nil {
		return r.unusable
	}
	return render.CheckRead(area, r.drawn)
}

// Close frees the renderer's memory.
func (r *Renderer) Close() error {
	*r = Renderer{set: r.set, unusable: render.ErrClosed}
	return nil
}
