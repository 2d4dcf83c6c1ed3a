package software

import (
	"image"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// item is a quad, reduced to a box on the surface and a brush.
type item = kernel.Sprite

func newItem(box render.Box, b *brush) item { return item{Box: box, Texels: &b.Texels} }

// brushOf undoes newItem, which is sound because a brush begins with its Texels.
func brushOf(it *item) *brush { return (*brush)(unsafe.Pointer(it.Texels)) }

// brush is how to paint a quad. Quads that differ only in place share one.
type brush struct {
	kernel.Texels // what the sprite kernels read; it must come first

	// inset takes the clear margin off the box of a quad.
	inset packedBox
	color render.Pixel
	// solidShare is the share of the texels that are opaque, or unknownShare.
	solidShare float32
	source     kernel.Source
	blend      render.Blend
	features   render.Features // the quad's, less what a prepared copy has done

	// rect is whether a rect kernel does it all, and direct whether a run kernel does.
	rect, direct bool
	// hides is whether its opaque pixels hide what is below, and replaces whether
	// all of its pixels do.
	hides, replaces bool
	outlined        bool // by edges or a turned clip

	src *source

	// These matter only if the quad has a detail or a turned clip, and so has the brush to itself.
	quad   *render.Quad
	detail *render.Detail
	mesh   *meshPart     // if it is a triangle
	clip   *render.Batch // if its clip is turned
	anchor image.Point   // on the surface
}

// set makes b the brush for a quad whose texels, in src, have the given shape.
// fullPlanes is from [kernel.FullPlanes].
func (b *brush) set(q *render.Quad, detail *render.Detail, src *source, s shape, fullPlanes *kernel.Planes) {
	b.quad, b.detail, b.src, b.inset, b.solidShare = q, detail, src, s.margin.inset(), s.solidShare
	b.color, b.blend, b.features = q.Color, q.Blend, q.Features
	b.Pix, b.Stride = src.pix, uint32(src.stride)
	b.X, b.Y = uint32(q.Src.X0+s.margin.left), uint32(q.Src.Y0+s.margin.top)

	solid := b.features&render.Solid != 0
	b.hides = b.blend == render.Normal && b.color.Alpha() == 255 && b.features&(render.Shaded|render.Custom) == 0
	if b.hides && (solid || s.opaque) {
		b.blend = render.Copy
	}
	b.replaces, b.outlined = b.blend == render.Copy, b.features&render.Edged != 0
	switch {
	case solid:
		b.source = kernel.Flat
	case b.color != render.White:
		b.source = kernel.Colored
	}
	b.direct = b.features&(render.Detailed&^render.Edged) == 0
	switch b.blend {
	case render.Normal:
		b.Op = kernel.Over
	case render.Add:
		b.Op = kernel.Add
	case render.Copy:
		b.Op = kernel.Copy
	default:
		b.direct = false
	}
	b.rect = b.direct && !b.outlined
	if !b.rect || b.source != kernel.Image {
		return
	}
	if b.Op == kernel.Over && s.cutout {
		b.Op = kernel.Cutout
	}
	width, height := int(q.W-s.margin.left-s.margin.right), int(q.H-s.margin.top-s.margin.bottom)
	if width <= kernel.MaxSpriteWidth && height <= kernel.MaxSpriteHeight && q.Blend != render.Copy {
		b.list(fullPlanes)
	}
}

// list hands the brush's items to the sprite kernels.
func (b *brush) list(fullPlanes *kernel.Planes) {
	b.Listed, b.Planes = 1, fullPlanes
	if b.src.wantsPlanes() && !b.replaces {
		b.Planes, b.PlaneY = &b.src.planes, b.Y
	}
	if b.hides {
		b.Covering = ^uint32(0)
	}
	if b.hides && (b.replaces || b.src.wantsPlanes()) {
		b.Closing = wholeRun
	}
}

// skip makes the brush serve an item whose corner is further into the quad.
func (b *brush) skip(dx, dy int) {
	b.X += uint32(dx)
	b.Y += uint32(dy)
	b.PlaneY += uint32(dy)
}

// clipTo keeps the brush inside a batch's turned clip.
func (b *brush) clipTo(batch *render.Batch) {
	b.clip, b.outlined, b.rect, b.Listed = batch, true, false, 0
	if b.Op == kernel.Cutout {
		b.Op = kernel.Over
	}
}

// firstColoredTexel returns nil unless the brush colours the texels of an image.
func (b *brush) firstColoredTexel() *render.Pixel {
	if first := int(b.Y)*int(b.Stride) + int(b.X); b.source == kernel.Colored && first < len(b.Pix) {
		return &b.Pix[first]
	}
	return nil
}

// hidingShare returns the share of the brush's pixels that hide what is below.
func (b *brush) hidingShare() float32 {
	switch {
	case b.replaces:
		return 1
	case !b.hides:
		return 0
	case b.solidShare == unknownShare:
		return b.src.solidShare
	}
	return b.solidShare
}

// cost returns that of painting a pixel, against a plain blend's.
func (b *brush) cost() float32 {
	switch {
	case b.features&render.Custom != 0:
		return shaderCost
	case b.features&render.Linear != 0:
		return linearCost
	case b.features&render.Mapped != 0:
		return nearestCost
	case !b.rect:
		return stagedCost
	case b.Op == kernel.Cutout:
		return cutoutCost
	}
	return 1
}
