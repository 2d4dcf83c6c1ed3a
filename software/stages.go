package software

import (
	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// batchRuns is how many runs go through the stages together: 4 KiB of pixels,
// which stay in the first-level cache.
const batchRuns = 64

// paintRuns paints an item on the runs that a scan found. Unless one kernel does it
// all, the runs go through stages: sampling, a shader, effects and blending.
func (p *painter) paintRuns(it *item, first, count int) {
	if count == 0 {
		return
	}
	j, b := &p.job, brushOf(it)
	if b.direct {
		op := b.Op
		if op == kernel.Cutout {
			op = kernel.Over
		}
		p.read(it)
		j.RunAt, j.Count = first, count
		p.kernels.Runs[b.source][op](j)
		return
	}
	sample := p.sampler(it)
	p.reserveSamples(batchRuns)
	custom := b.features&render.Custom != 0
	if custom {
		p.shader.start(b)
	}
	for end := first + count; first < end; first += batchRuns {
		j.RunAt, j.Count = first, min(end-first, batchRuns)
		sample(j)
		if custom {
			p.shader.run(j, j.Origin-b.anchor.X, j.Top-b.anchor.Y)
		}
		p.applyEffects(b)
		p.kernels.Blends[b.blend](j)
	}
}

// reserveSamples points the job at room in Packed for so many runs, after what occlusion keeps there.
func (p *painter) reserveSamples(runs int) {
	j, used := &p.job, p.occlusion.usedSamples
	j.PackedAt = used
	if needed := used + runs*run; needed > len(j.Packed) {
		larger := kernel.Aligned[render.Pixel](2 * needed)
		copy(larger, j.Packed[:used])
		j.Packed = larger
	}
}

// fromWindow returns a quad's plane as counted from the window's first pixel.
func (p *painter) fromWindow(plane render.Plane, b *brush) render.Plane {
	plane.Origin = plane.At(p.job.Origin-b.anchor.X, p.job.Top-b.anchor.Y)
	return plane
}

// sampler sets the job up to fill Packed with the item's texels, and returns the kernel.
func (p *painter) sampler(it *item) kernel.Kernel {
	j, k, b := &p.job, p.kernels, brushOf(it)
	if b.features&render.Solid != 0 {
		return fillWhite
	}
	p.read(it)
	if b.features&render.Mapped == 0 {
		return k.Fetch
	}
	m, src := &b.detail.Mapping, b.quad.Src
	j.SrcAt, j.LastX, j.LastY = int(src.Y0)*j.SrcStride+int(src.X0), int32(src.Dx()-1), int32(src.Dy()-1)
	j.U, j.V, j.Shift = p.fromWindow(m.U, b), p.fromWindow(m.V, b), m.Shift
	// A vector that has a pixel of an upright quad cannot reach far enough outside
	// the image for U to wrap, unless the image is so narrow that one read takes it all.
	step := max(int64(m.U.StepX), -int64(m.U.StepX))
	extraReads := max(step-1, 0) >> m.Shift
	if width := src.Dx(); width <= 2*k.Lanes {
		extraReads = int64((width - 1) / k.Lanes)
	}
	alongRows := b.features&render.Edged == 0 && m.V.StepX == 0 && extraReads < 2
	switch linear := b.features&render.Linear != 0; {
	case linear && j.LastX == 0:
		return k.LinearColumn
	case linear && alongRows && m.U.StepY == 0:
		return k.LinearRows[extraReads]
	case linear:
		return k.Linear
	case alongRows:
		return k.NearestRows[extraReads]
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
