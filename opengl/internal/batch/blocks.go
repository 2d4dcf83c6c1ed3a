package batch

import (
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

const (
	blockSide  = shaders.BlockSide
	blockBytes = 4 * blockSide * blockSide
)

// placement is where an image lies in the atlas.
//
// Shaders fetch texels by number and never filter, so an image need not be a rectangle of
// the texture. It is cut into square blocks, which lie row after row in one range of the
// atlas's blocks. So there is no packing in two dimensions, no padding between images, and no
// image too large to share a draw call with the rest.
type placement struct {
	size  image.Point // of the image
	first int         // block
}

func (p placement) blocksWide() int { return ceilDiv(p.size.X, blockSide) }
func (p placement) blocks() int     { return max(p.blocksWide()*ceilDiv(p.size.Y, blockSide), 1) }

// inBlocks returns the size of a layer, counted in blocks.
func inBlocks(l shaders.Layout) shaders.Layout {
	return shaders.Layout{Width: l.Width / blockSide, Height: l.Height / blockSide}
}

// strip is a rectangle of an image, at most one block high, that is in one piece in the atlas.
type strip struct {
	from  image.Point // in the image
	layer int
	rect  image.Rectangle // in the layer
}

// eachStrip cuts part of the image into strips.
func (p placement) eachStrip(l shaders.Layout, part image.Rectangle, visit func(strip)) {
	inRow := inBlocks(l).Width
	for y := part.Min.Y; y < part.Max.Y; {
		height := min(blockSide-y%blockSide, part.Max.Y-y)
		for x := part.Min.X; x < part.Max.X; {
			block := p.first + y/blockSide*p.blocksWide() + x/blockSide
			column := block%inRow*blockSide + x%blockSide
			row := block/inRow*blockSide + y%blockSide
			width := min(l.Width-column, part.Max.X-x)
			corner := image.Pt(column, row%l.Height)
			visit(strip{image.Pt(x, y), row / l.Height, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(width, height))}})
			x += width
		}
		y += height
	}
}

// packer lays pixels out as the atlas holds them, so that an image goes in a few writes.
type packer struct {
	pixels []render.Pixel // of the writes that are queued
}

const (
	// packerPixels is the most that is packed before it is uploaded.
	packerPixels = 1 << 20
	// mostStrips is the most rows of blocks that a patch is sent in one by one. A taller patch
	// is widened to whole rows, which lie together, unless it is less than narrowShare of them.
	mostStrips  = 16
	narrowShare = 8
)

// send queues the writes for a changed part of img, and returns the number of pixels that go.
func (k *packer) send(g *gpu, to Texture, at placement, img *render.Image, changed image.Rectangle) int {
	narrow := changed.Dx()*narrowShare < img.Width
	short := changed.Dy() <= mostStrips*blockSide
	if changed.Dx() < img.Width && (short || narrow) {
		at.eachStrip(g.layout, changed, func(s strip) {
			pixels := k.reserve(g, area(s.rect))
			copyRect(pixels, s.rect.Dx(), img, image.Rectangle{Min: s.from, Max: s.from.Add(s.rect.Size())})
			g.write(Write{to, s.layer, s.rect, render.Bytes(pixels)})
		})
		return area(changed)
	}
	wide := at.blocksWide()
	end := ceilDiv(changed.Max.Y, blockSide) * wide
	const step = packerPixels / (blockSide * blockSide)
	for start := changed.Min.Y / blockSide * wide; start < end; start += step {
		k.sendBlocks(g, to, at, img, extent{start, min(start+step, end)})
	}
	return img.Width * changed.Dy()
}

// sendBlocks queues the writes for a run of an image's blocks.
func (k *packer) sendBlocks(g *gpu, to Texture, at placement, img *render.Image, blocks extent) {
	wide, whole := at.blocksWide(), image.Rect(0, 0, img.Width, img.Height)
	eachRect(extent{at.first + blocks.start, at.first + blocks.end}, inBlocks(g.layout), func(layer int, r image.Rectangle, first int) {
		rect := image.Rectangle{Min: r.Min.Mul(blockSide), Max: r.Max.Mul(blockSide)}
		pixels, stride := k.reserve(g, area(rect)), rect.Dx()
		// Each turn takes as many blocks as are side by side both in the image and in r.
		for i := 0; i < area(r); {
			block := blocks.start + first + i
			count := min(wide-block%wide, r.Dx()-i%r.Dx())
			from := image.Rect(0, 0, count*blockSide, blockSide).Add(image.Pt(block%wide, block/wide).Mul(blockSide))
			copyRect(pixels[(i/r.Dx()*stride+i%r.Dx())*blockSide:], stride, img, from.Intersect(whole))
			i += count
		}
		g.write(Write{to, layer, rect, render.Bytes(pixels)})
	})
}

func copyRect(to []render.Pixel, stride int, img *render.Image, from image.Rectangle) {
	for y := range from.Dy() {
		copy(to[y*stride:], img.Pix[(from.Min.Y+y)*img.Width+from.Min.X:][:from.Dx()])
	}
}

// reserve returns room for n pixels, which lasts until the next upload.
func (k *packer) reserve(g *gpu, n int) []render.Pixel {
	if len(k.pixels)+n > packerPixels {
		g.upload()
		k.reset()
	}
	if len(k.pixels)+n > cap(k.pixels) {
		// The queued writes keep the old memory.
		k.pixels = make([]render.Pixel, 0, min(max(2*cap(k.pixels), n), packerPixels))
	}
	start := len(k.pixels)
	k.pixels = k.pixels[:start+n]
	return k.pixels[start:]
}

// reset reuses the memory, once its writes have been uploaded.
func (k *packer) reset() { k.pixels = k.pixels[:0] }
