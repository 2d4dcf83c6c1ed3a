// Package software draws frames on the CPU, with no display and no cgo.
//
// Only the damaged part of a frame is repainted. It is cut into bands that threads
// take in turn, and painted by vector kernels. Where sprites pile up, the pixels
// that others hide are found first and left out, and a sprite whose transform and
// effects rest is drawn from a prepared copy. None of this changes a pixel: the
// bytes are the same on every processor and with any number of threads.
package software

import (
	"image"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/crew"
	"github.com/multiplane2d/multiplane/render/surfaces"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// Options tune a renderer. None of them changes a pixel.
type Options struct {
	// Threads is the most goroutines that draw at once. The default is GOMAXPROCS.
	// Light frames take one, while that is found to be quicker.
	Threads int
	// InstructionSet is the one to use if the processor has it. The default is the
	// fastest that it has.
	InstructionSet InstructionSet
	// PreparedBytes is the memory for prepared copies of transformed and recoloured
	// sprites. The default is 32 MiB, taken as needed; a negative value turns them off.
	PreparedBytes int
	// SurfaceBytes is the memory for render targets and composed groups. Past it they
	// are drawn again when they are needed. The default is [surfaces.DefaultBudget].
	SurfaceBytes int
	// Plain makes the reference renderer: one thread, portable Go, a full repaint
	// of every frame, and no occlusion or caching. It is very slow.
	Plain bool
}

// InstructionSet names a set of kernels.
type InstructionSet string

// The instruction sets. The purego build tag leaves only Portable.
const (
	AVX512   InstructionSet = "avx512"
	AVX2     InstructionSet = "avx2"
	NEON     InstructionSet = "neon"
	Portable InstructionSet = "go"
)

// Renderer is a [render.Renderer] that draws in memory. No goroutine of its own
// outlives a frame by more than a moment.
type Renderer struct {
	kernels *kernel.Set
	plain   bool
	closed  bool

	frame  *render.Frame
	stats  render.Stats
	keeper surfaces.Keeper
	screen surface
	drawn  image.Rectangle

	system, releases uint64
	sources          []*source // by image index
	prepared         preparedCache
	spare            spareMemory

	needed        []image.Rectangle // of each target, by image index; empty if all of each is
	stale         []image.Rectangle
	plan          plan
	plainTriangle render.Triangle
	presenter     presenter
	painters      []*painter // one for each thread
	pacer         pacer
	crew          *crew.Crew
}

// New returns a renderer with the default options.
func New() *Renderer { return Options{}.New() }

// New returns a renderer with these options.
func (o Options) New() *Renderer {
	if o.Plain {
		o.Threads, o.InstructionSet = 1, Portable
	}
	if o.PreparedBytes == 0 {
		o.PreparedBytes = 32 << 20
	}
	sets := kernel.Sets()
	chosen := slices.IndexFunc(sets, func(s *kernel.Set) bool { return s.Name == string(o.InstructionSet) })
	r := &Renderer{kernels: sets[max(chosen, 0)], plain: o.Plain, pacer: newPacer()}
	r.keeper.Budget = o.SurfaceBytes
	r.plan.serial = 1
	r.prepared.budget = o.PreparedBytes
	r.crew = crew.New(o.Threads)
	r.painters = make([]*painter, r.crew.Threads())
	for i := range r.painters {
		p := &painter{kernels: r.kernels}
		p.init(&p.job)
		r.painters[i] = p
	}
	return r
}

// InstructionSet returns the one in use.
func (r *Renderer) InstructionSet() InstructionSet { return InstructionSet(r.kernels.Name) }

// Caps returns all the drawing model that needs no OpenGL.
func (r *Renderer) Caps() render.Caps { return render.CapsDrawing }

// Draw draws the Region of f.
func (r *Renderer) Draw(f *render.Frame) (render.Stats, error) {
	var stats render.Stats
	if r.closed {
		return stats, render.ErrClosed
	}
	if err := f.Check(r.Caps()); err != nil {
		return stats, err
	}
	if r.pacer.timing() {
		defer func(start time.Time) { r.pacer.finish(time.Since(start)) }(time.Now())
	} else {
		defer r.pacer.finish(0)
	}
	r.dropReleased(f)
	r.prepared.nextFrame()
	defer r.plan.endFrame()
	r.findNeeded(f)
	r.frame, r.stats = f, stats
	err := r.keeper.Draw(f, (*passPainter)(r))
	r.frame = nil
	r.drawn = f.Region.Intersect(f.Screen().Bounds)
	return r.stats, err
}

// Read copies the pixels at dst.Rect, which must lie in the region last drawn.
func (r *Renderer) Read(dst *image.RGBA) error {
	if err := r.checkRead(dst.Rect); err != nil || dst.Rect.Empty() {
		return err
	}
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		row := r.screen.pix[y*r.screen.stride:][dst.Rect.Min.X:dst.Rect.Max.X]
		copy(dst.Pix[dst.PixOffset(dst.Rect.Min.X, y):], render.Bytes(row))
	}
	return nil
}

func (r *Renderer) checkRead(area image.Rectangle) error {
	if r.closed {
		return render.ErrClosed
	}
	return render.CheckRead(area, r.drawn)
}

// Close frees the renderer's memory.
func (r *Renderer) Close() error {
	r.closed, r.screen, r.sources, r.prepared = true, surface{}, nil, preparedCache{}
	r.plan, r.presenter, r.spare = plan{}, presenter{}, spareMemory{}
	for _, p := range r.painters {
		*p = painter{}
	}
	return nil
}
