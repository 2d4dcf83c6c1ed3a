package software

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/render/crew"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// Output is memory that the picture is shown from, such as a window's surface.
type Output struct {
	Pix    []byte // four bytes a pixel, starting at a multiple of four
	Stride int    // in bytes
	// Rect is where the whole picture goes. It is scaled to fit, taking for each
	// pixel the one under its centre.
	Rect image.Rectangle
	// BGRA puts blue first and red third, as most window systems want.
	BGRA bool
}

func (o *Output) check() error {
	r := o.Rect
	rowFits := r.Min.X >= 0 && r.Max.X <= o.Stride/4 && 4*r.Max.X <= len(o.Pix)
	// The last row needs no padding after it.
	if !rowFits || r.Min.Y < 0 || r.Max.Y-1 > (len(o.Pix)-4*r.Max.X)/o.Stride {
		return fmt.Errorf("cannot present at %v: the output has %d bytes, in rows of %d", r, len(o.Pix), o.Stride)
	}
	if o.Stride%4 != 0 || uintptr(unsafe.Pointer(&o.Pix[0]))%4 != 0 {
		return fmt.Errorf("cannot present: the output's rows do not start at a multiple of four bytes")
	}
	return nil
}

// Present copies the part of the picture last drawn that lies in area to out,
// and returns the rectangle of out that it wrote.
func (r *Renderer) Present(out Output, area image.Rectangle) (image.Rectangle, error) {
	if err := r.checkRead(area); err != nil || area.Empty() || out.Rect.Empty() {
		return image.Rectangle{}, err
	}
	if err := out.check(); err != nil {
		return image.Rectangle{}, err
	}
	return r.presenter.present(&r.images.screen, out, area), nil
}

// scaling is one axis of the picture and of the output.
type scaling struct{ from, to int64 }

// under returns the picture's pixel under the centre of the output's pixel x.
func (s scaling) under(x int) int { return int((2*int64(x) + 1) * s.from / (2 * s.to)) }

// first returns the output's first pixel that shows the picture's pixel x or a later one.
func (s scaling) first(x int) int { return int((2*int64(x)*s.to + s.from - 1) / (2 * s.from)) }

// presenter scales the screen to an output, some rows to each thread.
type presenter struct {
	tuning  *tuning
	kernels *kernel.Set
	crew    *crew.Crew
	jobs    []kernel.Job // one for each thread

	src          *surface
	out          Output
	across, down scaling
	area         image.Rectangle // from the corner of out.Rect
	pieces       int
	columns      []int32
	columnsFor   scaling
}

// The values of kernel.Job.Order.
const (
	sameOrder      = 0x03020100
	swapRedAndBlue = 0x03000102
)

func newPresenter(t *tuning, kernels *kernel.Set, c *crew.Crew) presenter {
	return presenter{tuning: t, kernels: kernels, crew: c, jobs: make([]kernel.Job, c.Threads())}
}

func (p *presenter) present(src *surface, out Output, area image.Rectangle) image.Rectangle {
	p.across = scaling{int64(src.size.X), int64(out.Rect.Dx())}
	p.down = scaling{int64(src.size.Y), int64(out.Rect.Dy())}
	p.area = image.Rect(p.across.first(area.Min.X), p.down.first(area.Min.Y), p.across.first(area.Max.X), p.down.first(area.Max.Y))
	if p.area.Empty() {
		return image.Rectangle{}
	}
	if p.columnsFor != p.across {
		p.columnsFor, p.columns = p.across, p.columns[:0]
		for x := range out.Rect.Dx() + run {
			p.columns = append(p.columns, int32(p.across.under(min(x, out.Rect.Dx()-1))))
		}
	}
	// Scaling a pixel is about half the work of blending one.
	threads := max(pixelsIn(p.area)/(2*p.tuning.pixelsPerThread), 1)
	p.pieces = min(threads, len(p.jobs)*p.tuning.bandsPerThread, p.area.Dy())
	p.src, p.out = src, out
	p.crew.Run(p, p.pieces, threads)
	p.out = Output{}
	return p.area.Add(out.Rect.Min)
}

func (p *presenter) Do(piece, thread int) {
	j, scale := &p.jobs[thread], p.kernels.Enlarge
	if p.across.to < p.across.from {
		scale = p.kernels.Shrink
	}
	j.Src, j.Columns, j.W, j.Order = p.src.pix, p.columns[p.area.Min.X:], p.area.Dx(), sameOrder
	if p.out.BGRA {
		j.Order = swapRedAndBlue
	}
	corner := p.out.Rect.Min.Add(p.area.Min)
	for y := piece * p.area.Dy() / p.pieces; y < (piece+1)*p.area.Dy()/p.pieces; y++ {
		row := p.out.Pix[(corner.Y+y)*p.out.Stride+4*corner.X:][:4*j.W]
		j.Dst, j.SrcAt = unsafe.Slice((*render.Pixel)(unsafe.Pointer(&row[0])), j.W), p.down.under(p.area.Min.Y+y)*p.src.stride
		scale(j)
	}
	j.Dst, j.Src = nil, nil // the output is the caller's
}
