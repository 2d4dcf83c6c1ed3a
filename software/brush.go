package software

import (
	"image"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// brush is how to paint a quad. Quads that differ only in place share one.
type brush struct {
	// pix and stride are src's. The pixels that are painted push all else out of the
	// first-level cache, so following one more pointer for each item shows in a profile.
	pix    []render.Pixel
	stride int
	color  render.Pixel
	source kernel.Source
	op     kernel.Op
	// rect is whether a rect kernel does it all, and direct whether a run kernel does.
	rect, direct bool
	// hides is whether its opaque pixels hide what is below, and replaces whether
	// all of its pixels do.
	hides, replaces bool
	outlined        bool // by edges or a turned clip
	blend           render.Blend
	features        render.Features // the quad's, less what a prepared bitmap has done
	corner          [2]uint16       // the texel at the anchor, unless it is mapped

	src *source

	// These are set only if the quad has details or a turned clip, and has the brush to itself.
	texels render.Box
	quad   *render.Quad
	mesh   *meshPart // if it is a triangle
	detail *render.Detail
	anchor image.Point   // on the surface
	rows   []render.Span // in the pass's plane
	rowsAt image.Point   // the plane's x = 0, and the first of rows, on the surface
}

// choose picks the brush's kernels. opaque is whether all its texels are.
func (b *brush) choose(opaque bool) {
	solid := b.features&render.Solid != 0
	b.pix, b.stride = b.src.pix, b.src.stride
	b.hides = b.blend == render.Normal && b.color.Alpha() == 255 && b.features&(render.Shaded|render.Custom) == 0
	if b.hides && (solid || opaque) {
		b.blend = render.Copy
	}
	b.replaces, b.outlined = b.blend == render.Copy, b.rows != nil || b.features&render.Edged != 0
	if solid {
		b.source = kernel.Flat
	} else if b.color != render.White {
		b.source = kernel.Colored
	}
	b.direct = b.features&(render.Detailed&^render.Edged) == 0
	switch b.blend {
	case render.Normal:
		b.op = kernel.Over
	case render.Add:
		b.op = kernel.Add
	case render.Copy:
		b.op = kernel.Copy
	default:
		b.direct = false
	}
	b.rect = b.direct && !b.outlined
}

// recipe remembers the brush of the quads with no details that have the same
// texels, colour and mode.
type recipe struct {
	key   recipeKey
	frame uint64 // the one in which brush is valid
	brush uint32
	// version is of the image at which opaque was found out.
	version uint64
	opaque  bool
}

type recipeKey struct{ texels, paint, mode uint64 }

const recipeBits = 11

func recipeKeyOf(q *render.Quad) recipeKey {
	return recipeKey{
		uint64(q.Src.X0) | uint64(q.Src.Y0)<<16 | uint64(q.Src.X1)<<32 | uint64(q.Src.Y1)<<48,
		uint64(q.Image) | uint64(q.Color)<<32,
		uint64(q.Blend) | uint64(q.Features)<<8,
	}
}

func (k recipeKey) slot() uint64 {
	return (k.texels*0x2545f4914f6cdd1d + k.paint + k.mode<<20) * 0x9e3779b97f4a7c15 >> (64 - recipeBits)
}

func detailOf(f *render.Frame, i uint32) *render.Detail {
	if f.Quads[i].Features&render.Detailed == 0 {
		return nil
	}
	return &f.Details[i]
}

// findBrush returns the index of a brush for a quad of a batch, which it adds unless
// a prepared bitmap has one. known is the quad's place among the recipes.
func (r *Renderer) findBrush(f *render.Frame, batch *render.Batch, q *render.Quad, detail *render.Detail, known *recipe) uint32 {
	p, src := &r.plan, r.source(f, q.Image)
	if q.Features&render.Custom != 0 {
		r.fetchParams(f, detail)
	}
	ready, undecided := r.prepare(q, detail, src)
	index, opaque := uint32(len(p.brushes)), src.opaque
	reuse := ready != nil && ready.usedIn == p.serial && ready.brush != 0 && ready.blend == q.Blend && batch.Rows == nil
	if reuse {
		index = ready.brush - 1
	}
	if detail == nil && batch.Rows == nil && !undecided {
		key := recipeKeyOf(q)
		if known.key != key || known.version != src.version {
			// A tile is often opaque where the sheet that it is cut from is not.
			known.opaque = !opaque && q.Color == render.White && q.Blend == render.Normal && q.Features == 0 && src.opaqueIn(q.Src)
		}
		known.key, known.frame, known.brush, known.version = key, p.serial, index, src.version
		opaque = opaque || known.opaque
	}
	if reuse {
		return index
	}

	p.brushes = append(p.brushes, brush{})
	b := &p.brushes[index]
	b.set(q, detail, src)
	b.anchor, b.rows, b.rowsAt = batch.Anchor(q).Sub(p.origin), batch.Rows, image.Pt(0, batch.Clip.Min.Y).Sub(p.origin)
	if ready != nil {
		b.src, b.color, b.features, b.corner, opaque = ready, render.White, 0, [2]uint16{}, ready.opaque
		if ready.brush, ready.blend = 0, q.Blend; batch.Rows == nil {
			ready.brush = index + 1
		}
	}
	b.choose(opaque)
	if b.src.usedIn != p.serial {
		b.src.usedIn = p.serial
		p.sources = append(p.sources, b.src)
	}
	return index
}

func (b *brush) set(q *render.Quad, detail *render.Detail, src *source) {
	b.src, b.quad, b.detail, b.texels, b.corner = src, q, detail, q.Src, [2]uint16{q.Src.X0, q.Src.Y0}
	b.color, b.blend, b.features = q.Color, q.Blend, q.Features
}
