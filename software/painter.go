package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// painter is one thread's tools. It paints a window: a rectangle of a surface small
// enough for runs to address.
type painter struct {
	job     kernel.Job
	kernels *kernel.Set
	rich    []rich

	window render.Box
	// left and top are the pixel of the surface that the job counts from. left is
	// the start of a run, and so may be a little outside the window.
	left, top int

	occlusion
	spans  []render.Span
	single single
	_      [64]byte // keeps the next thread's job off this cache line
}

// batchRuns is how many runs go through the stages together: 4 KiB of pixels,
// which stay in the first-level cache.
const batchRuns = 64

// paintArea paints part of a surface, a window at a time.
func (p *painter) paintArea(pix []render.Pixel, stride int, area image.Rectangle, items []item, rich []rich, background render.Pixel) {
	p.rich = rich
	for p.top = area.Min.Y; p.top < area.Max.Y; p.top += kernel.MaxRows {
		for p.left = area.Min.X &^ (run - 1); p.left < area.Max.X; p.left += kernel.MaxColumns * run {
			p.window = render.BoxOf(image.Rect(p.left, p.top, p.left+kernel.MaxColumns*run, p.top+kernel.MaxRows).Intersect(area))
			p.job.Dst, p.job.DstStride = pix[p.top*stride+p.left:], stride
			p.paint(items, background)
		}
	}
}

// cut sets the job's rectangle to the part of box in the window, and reports
// whether there is any.
func (p *painter) cut(box render.Box) bool {
	j, w := &p.job, p.window
	x, y := int(max(box.X0, w.X0)), int(max(box.Y0, w.Y0))
	j.X, j.Y, j.W, j.H = x-p.left, y-p.top, int(min(box.X1, w.X1))-x, int(min(box.Y1, w.Y1))-y
	return j.W > 0 && j.H > 0
}

// paint draws the background and then the items, or as few of them as can be seen.
func (p *painter) paint(items []item, background render.Pixel) {
	items, covered, load := p.survey(items)
	if !covered {
		p.cut(p.window)
		p.job.Color = background
		p.kernels.Rects[kernel.Flat][kernel.Copy](&p.job)
	}
	if p.occlusionPays(load) {
		p.paintVisible(items)
	} else {
		p.paintAll(items)
	}
}

// sparseWidth is the width from which a sprite's rows tend to have whole vectors
// that are clear or opaque, in stretches long enough for the branches to be predicted.
const sparseWidth = 96

func (p *painter) paintAll(items []item) {
	j := &p.job
	for i := range items {
		it := &items[i]
		if !p.cut(it.box) {
			continue
		}
		if it.rich != 0 {
			j.RunAt, j.PackedAt = p.usedRuns, p.usedPixels
			p.scanAll(it)
			p.paintRuns(it, j.RunAt, j.Count)
			continue
		}
		p.read(it)
		j.SrcAt += j.Y*j.SrcStride + j.X
		if j.W >= sparseWidth && it.source == kernel.Image && it.op == kernel.Over {
			p.kernels.OverSparse(j)
		} else {
			p.kernels.Rects[it.source][it.op](j)
		}
	}
}

// read points the job at the item's texels, for run kernels that do not map.
func (p *painter) read(it *item) {
	j := &p.job
	j.Src, j.SrcStride, j.Color = it.src.pix, it.src.stride, it.color
	j.SrcAt = (p.top+int(it.dy))*j.SrcStride + p.left + int(it.dx)
}

// paintRuns paints an item on the runs that a scan found.
func (p *painter) paintRuns(it *item, first, count int) {
	if count == 0 {
		return
	}
	j := &p.job
	if it.rich == 0 || p.rich[it.rich-1].direct() {
		p.read(it)
		j.RunAt, j.Count = first, count
		p.kernels.Runs[it.source][it.op](j)
		return
	}
	x := &p.rich[it.rich-1]
	sample := p.sampler(it, x)
	j.PackedAt = p.usedPixels
	p.reservePixels(batchRuns * run)
	for end := first + count; first < end; first += batchRuns {
		j.RunAt, j.Count = first, min(end-first, batchRuns)
		sample(j)
		p.applyEffects(it, x)
		p.kernels.Blends[x.blend](j)
	}
}

// direct reports whether only its outline keeps the item from the rect kernels.
func (x *rich) direct() bool {
	_, common := opOf(x.blend)
	return common && x.features&(render.Detailed&^render.Edged) == 0
}

func (p *painter) reservePixels(n int) {
	if j := &p.job; p.usedPixels+n > len(j.Packed) {
		larger := aligned(2 * (p.usedPixels + n))
		copy(larger, j.Packed[:p.usedPixels])
		j.Packed = larger
	}
}

// fromWindow returns a quad's plane as counted from the window's first pixel.
func (p *painter) fromWindow(plane render.Plane, x *rich) render.Plane {
	plane.Origin = plane.At(p.left-x.anchor.X, p.top-x.anchor.Y)
	return plane
}

// sampler sets the job up to fill Packed with the item's texels, and returns the kernel.
func (p *painter) sampler(it *item, x *rich) kernel.Kernel {
	j, k := &p.job, p.kernels
	if x.features&render.Solid != 0 {
		return fillWhite
	}
	p.read(it)
	if x.features&render.Mapped == 0 {
		return k.Fetch
	}
	m, src := &x.detail.Mapping, x.quad.Src
	j.SrcAt, j.LastX, j.LastY = int(src.Y0)*j.SrcStride+int(src.X0), int32(src.Dx()-1), int32(src.Dy()-1)
	j.U, j.V, j.Shift = p.fromWindow(m.U, x), p.fromWindow(m.V, x), m.Shift
	// An upright quad's U stays within a texel of its image, and its Shift leaves room
	// for twice the image, so 15 more texels cannot wrap.
	one := int32(1) << m.Shift
	alongRows := x.features&render.Edged == 0 && m.V.StepX == 0 && m.U.StepX <= one && m.U.StepX >= -one && j.LastX >= run
	switch linear := x.features&render.Linear != 0; {
	case linear && alongRows:
		return k.LinearRow
	case linear && j.LastX == 0:
		return k.LinearColumn
	case linear:
		return k.Linear
	case alongRows:
		return k.NearestRow
	}
	return k.Nearest
}

func fillWhite(j *kernel.Job) {
	for pix := j.Packed[j.PackedAt:][:j.Count*run]; len(pix) > 0; pix = pix[run:] {
		const w = render.White
		*(*[run]render.Pixel)(pix) = [run]render.Pixel{w, w, w, w, w, w, w, w, w, w, w, w, w, w, w, w}
	}
}

func (p *painter) applyEffects(it *item, x *rich) {
	j := &p.job
	if x.features&render.Recolored != 0 {
		for _, c := range x.detail.Recolors {
			if c.Weight == 0 {
				continue
			}
			j.Toward, j.Dim, j.Weight, j.LevelByAlpha = c.Toward, uint32(c.Dim), uint32(c.Weight), ^uint32(0)
			if c.ByValue {
				j.LevelByAlpha = 0
			}
			p.kernels.Recolor(j)
		}
	}
	if x.features&render.Shaded != 0 {
		for i, plane := range x.detail.Shade {
			j.Shade[i] = p.fromWindow(plane, x)
		}
		p.kernels.Shade(j)
	} else if it.color != render.White {
		j.Color = it.color
		p.kernels.Multiply(j)
	}
}
