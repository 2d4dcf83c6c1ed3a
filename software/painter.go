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
	brushes []brush
	// smudges, if not nil, is the items last painted here, over the same first one.
	smudges []item
	fill    bool

	window render.Box
	// left and top are the pixel of the surface that the job counts from. left is
	// the start of a run, and so may be a little outside the window.
	left, top int

	occlusion
	scanner
	single single
	shader shader
	_      [64]byte // keeps the next thread's job off this cache line
}

// levelScratch gives each painter as much room as any has needed. Otherwise which
// thread happens to take which band would decide whether a steady frame allocates.
func levelScratch(painters []*painter) {
	var runs, pixels, open, items int
	for _, p := range painters {
		runs, pixels, open = max(runs, len(p.job.Runs)), max(pixels, len(p.job.Packed)), max(open, len(p.open))
		items = max(items, cap(p.shown))
	}
	for _, p := range painters {
		if p.job.Runs, p.open = grown(p.job.Runs, runs), grown(p.open, open); len(p.job.Packed) < pixels {
			p.job.Packed = aligned(pixels)
		}
		if cap(p.shown) < items {
			p.shown = make([]shown, 0, items)
		}
	}
}

// batchRuns is how many runs go through the stages together: 4 KiB of pixels,
// which stay in the first-level cache.
const batchRuns = 64

// paintArea paints part of a surface, a window at a time.
func (p *painter) paintArea(pix []render.Pixel, stride int, area image.Rectangle, items []item, brushes []brush, background render.Pixel) {
	p.brushes = brushes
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
	if p.smudges != nil {
		p.restore(&items[0])
		items = items[1:]
	} else if p.fill && !p.tiledOver(items) {
		p.cut(p.window)
		p.job.Color = background
		p.kernels.Rects[kernel.Flat][kernel.Copy](&p.job)
	}
	if p.occlusionPays(items) {
		p.paintVisible(items)
	} else {
		p.paintAll(items)
	}
}

// tiledOver reports whether the first items replace all of the window, row by
// row, as a backdrop or the ground of a tile map does.
func (p *painter) tiledOver(items []item) bool {
	w := p.window
	x, top, bottom := w.X0, w.Y0, w.Y1 // all above top is covered, and down to bottom as far as x
	for i := range items {
		box := items[i].box
		if box.X1 <= x || box.X0 >= w.X1 || box.Y1 <= top {
			continue
		}
		if b := &p.brushes[items[i].brush]; box.X0 > x || box.Y0 > top || !b.replaces || b.outlined {
			return false
		}
		if x, bottom = box.X1, min(bottom, box.Y1); x >= w.X1 {
			if bottom == w.Y1 {
				return true
			}
			x, top, bottom = w.X0, bottom, w.Y1
		}
	}
	return false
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
		b := &p.brushes[it.brush]
		if !b.rect {
			j.RunAt = p.usedRuns
			p.scanAll(it, b)
			p.paintRuns(it, b, j.RunAt, j.Count)
			continue
		}
		p.read(it, b)
		j.SrcAt += j.Y*j.SrcStride + j.X
		if j.W >= sparseWidth && b.source == kernel.Image && b.op == kernel.Over {
			p.kernels.OverSparse(j)
		} else {
			p.kernels.Rects[b.source][b.op](j)
		}
	}
}

// texel returns the item's texel at the job's first pixel, unless it is mapped.
func (p *painter) texel(it *item, b *brush) (x, y int) {
	return p.left - int(it.x) + int(b.corner[0]), p.top - int(it.y) + int(b.corner[1])
}

// read points the job at the item's texels, for run kernels that do not map.
func (p *painter) read(it *item, b *brush) {
	j := &p.job
	x, y := p.texel(it, b)
	j.Src, j.SrcStride, j.SrcAt, j.Color = b.pix, b.stride, y*b.stride+x, b.color
}

// paintRuns paints an item on the runs that a scan found.
func (p *painter) paintRuns(it *item, b *brush, first, count int) {
	if count == 0 {
		return
	}
	j := &p.job
	if b.direct {
		p.read(it, b)
		j.RunAt, j.Count = first, count
		p.kernels.Runs[b.source][b.op](j)
		return
	}
	sample := p.sampler(it, b)
	j.PackedAt = p.usedPixels
	p.reservePixels(batchRuns * run)
	custom := b.features&render.Custom != 0
	if custom {
		p.shader.start(b)
	}
	for end := first + count; first < end; first += batchRuns {
		j.RunAt, j.Count = first, min(end-first, batchRuns)
		if sample(j); custom {
			p.shader.run(j, p.left-b.anchor.X, p.top-b.anchor.Y)
		}
		p.applyEffects(b)
		p.kernels.Blends[b.blend](j)
	}
}

func (p *painter) reservePixels(n int) {
	if j := &p.job; p.usedPixels+n > len(j.Packed) {
		larger := aligned(2 * (p.usedPixels + n))
		copy(larger, j.Packed[:p.usedPixels])
		j.Packed = larger
	}
}

// fromWindow returns a quad's plane as counted from the window's first pixel.
func (p *painter) fromWindow(plane render.Plane, b *brush) render.Plane {
	plane.Origin = plane.At(p.left-b.anchor.X, p.top-b.anchor.Y)
	return plane
}

// sampler sets the job up to fill Packed with the item's texels, and returns the kernel.
func (p *painter) sampler(it *item, b *brush) kernel.Kernel {
	j, k := &p.job, p.kernels
	if b.features&render.Solid != 0 {
		return fillWhite
	}
	p.read(it, b)
	if b.features&render.Mapped == 0 {
		return k.Fetch
	}
	m, src := &b.detail.Mapping, b.texels
	j.SrcAt, j.LastX, j.LastY = int(src.Y0)*j.SrcStride+int(src.X0), int32(src.Dx()-1), int32(src.Dy()-1)
	j.U, j.V, j.Shift = p.fromWindow(m.U, b), p.fromWindow(m.V, b), m.Shift
	// A vector that has a pixel of an upright quad cannot reach far enough outside
	// the image for U to wrap, unless the image is so narrow that one read takes it all.
	rows := max(max(int64(m.U.StepX), -int64(m.U.StepX))-1, 0) >> m.Shift
	if width := src.Dx(); width <= 2*k.Lanes {
		rows = int64((width - 1) / k.Lanes)
	}
	alongRows := b.features&render.Edged == 0 && m.V.StepX == 0 && rows < 2
	switch linear := b.features&render.Linear != 0; {
	case linear && j.LastX == 0:
		return k.LinearColumn
	case linear && alongRows:
		return k.LinearRows[rows]
	case linear:
		return k.Linear
	case alongRows:
		return k.NearestRows[rows]
	}
	return k.Nearest
}

func fillWhite(j *kernel.Job) {
	for pix := j.Packed[j.PackedAt:][:j.Count*run]; len(pix) > 0; pix = pix[run:] {
		const w = render.White
		*(*[run]render.Pixel)(pix) = [run]render.Pixel{w, w, w, w, w, w, w, w, w, w, w, w, w, w, w, w}
	}
}

func (p *painter) applyEffects(b *brush) {
	j := &p.job
	if b.features&render.Recolored != 0 {
		for _, c := range b.detail.Recolors {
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
	if b.features&render.Shaded != 0 {
		for i, plane := range b.detail.Shade {
			j.Shade[i] = p.fromWindow(plane, b)
		}
		p.kernels.Shade(j)
	} else if b.color != render.White {
		j.Color = b.color
		p.kernels.Multiply(j)
	}
}
