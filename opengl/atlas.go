//go:build cgo

package opengl

import (
	"cmp"
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/opengl/internal/ranges"
	"github.com/multiplane2d/multiplane/render"
)

const (
	blockBits  = 3
	blockSide  = 1 << blockBits
	blockBytes = 4 * blockSide * blockSide

	smallestAtlas = 1 << 10 // blocks
	// patience is how many frames must fit the budget before an atlas that outgrew
	// it is made again, so that a scene on the border does not upload without end.
	patience = 64
)

// atlas holds every image, and every target's pixels.
//
// Shaders fetch texels by number and never filter, so an image need not be a
// rectangle of the texture. It is cut into square blocks, which lie row after row
// in one range of a sheet's blocks. So there is no packing in two dimensions, no
// padding, and no image too large to share a draw call with the rest.
type atlas struct {
	sheet  sheet
	space  *ranges.Space // of blocks
	budget int           // in blocks

	// These are indexed as Frame.Images is.
	images []resident
	used   []uint64 // the last round that wanted each
	table  table    // the first block of each, and its width in blocks

	round  uint64
	wanted []uint32 // in this round
	idle   []uint32 // the rest, longest unused last; listed only when room is short
	calm   int      // rounds in a row that fitted the budget
}

// resident is what the atlas holds of one image.
type resident struct {
	size          image.Point
	first, blocks int // blocks is 0 until it has a place

	version uint64          // if it is a bitmap
	drawn   render.Retained // if it is a target
	origin  image.Point     // of the target, in its pass's plane
}

func (r *resident) blocksWide() int { return ceilDiv(r.size.X, blockSide) }
func (r *resident) needs() int      { return max(r.blocksWide()*ceilDiv(r.size.Y, blockSide), 1) }

func sizeOf(img *render.Image) image.Point { return image.Pt(img.Width, img.Height) }

func newAtlas(d *device, budgetBytes int) atlas {
	a := atlas{sheet: sheet{unit: atlasUnit, format: pixelFormat}, space: ranges.New(), table: newTable(imagesUnit)}
	// The budget is rounded down to a size that the sheet can have.
	step := d.blocksInRow()
	if layer := step * step; budgetBytes/blockBytes > layer {
		step = layer
	}
	a.budget = min(max(budgetBytes/blockBytes/step, 1)*step, d.mostBlocks())
	return a
}

func (d *device) blocksInRow() int { return d.sheetSide() / blockSide }
func (d *device) mostBlocks() int  { return d.layers * d.blocksInRow() * d.blocksInRow() }

// start begins a round, in which images are first wanted and then placed.
func (a *atlas) start(f *render.Frame) {
	n := len(f.Images)
	a.images, a.used, a.table.list = grown(a.images, n), grown(a.used, n), grown(a.table.list, n)
	a.round++
	a.used[0] = a.round // which solid quads have, and needs no place
	a.wanted, a.idle = a.wanted[:0], a.idle[:0]
}

func (a *atlas) wants(i uint32) bool { return a.used[i] == a.round }

// want adds an image that this round does not want yet.
func (a *atlas) want(f *render.Frame, i uint32) {
	a.used[i], a.wanted = a.round, append(a.wanted, i)
	if size := sizeOf(&f.Images[i]); size != a.images[i].size {
		a.evict(i)
		a.images[i].size = size
	}
}

// refresh appends the parts of a wanted target that must be drawn again.
func (a *atlas) refresh(stale []image.Rectangle, f *render.Frame, p *render.Pass) []image.Rectangle {
	r := &a.images[p.Target]
	if r.origin != p.Bounds.Min {
		r.drawn = render.Retained{}
	}
	r.version, r.origin = 0, p.Bounds.Min
	return r.drawn.Refresh(stale, f, p, p.Bounds)
}

func (a *atlas) evict(i uint32) {
	if r := a.images[i]; r.blocks > 0 {
		a.space.Give(r.first, r.blocks)
	}
	a.images[i] = resident{}
}

// sweep drops the images that were released, and the texture too if that leaves it mostly empty.
func (a *atlas) sweep(f *render.Frame) {
	for i, r := range a.images {
		if i >= len(f.Images) || f.Images[i].Version == 0 || sizeOf(&f.Images[i]) != r.size {
			a.evict(uint32(i))
		}
	}
	if a.space.Size() > smallestAtlas && a.space.Used() < a.space.Size()/8 {
		a.empty()
	}
}

// empty drops every image and the texture.
func (a *atlas) empty() {
	a.sheet.release()
	a.sheet.name, a.sheet.rows, a.space, a.calm = 0, 0, ranges.New(), 0
	clear(a.images)
}

// place finds room for the wanted images. Unless it must, it returns false where
// an empty atlas would do better: one that is not broken up, or not too large.
func (a *atlas) place(d *device, must bool) bool {
	total := 0
	for _, i := range a.wanted {
		total += a.images[i].needs()
	}
	if a.calm++; total > a.budget || a.space.Size() <= a.budget {
		a.calm = 0
	}
	if a.calm > patience {
		return false
	}
	if a.space.Size() == 0 {
		a.grow(d, total)
	}
	for _, i := range a.wanted {
		r := &a.images[i]
		for r.blocks == 0 && d.fault == nil {
			if first, ok := a.space.Take(r.needs()); ok {
				r.first, r.blocks = first, r.needs()
				a.table.list[i] = pair{int32(first), int32(r.blocksWide())}
				break
			}
			size := a.space.SizeFor(r.needs())
			switch {
			case size > a.budget && a.evictOldest():
			case size > a.budget && !must && (total <= a.budget || size > d.mostBlocks()):
				return false
			default:
				a.grow(d, max(size, total))
			}
		}
	}
	return true
}

func (a *atlas) evictOldest() bool {
	if len(a.idle) == 0 {
		for i, r := range a.images {
			if r.blocks > 0 && !a.wants(uint32(i)) {
				a.idle = append(a.idle, uint32(i))
			}
		}
		slices.SortFunc(a.idle, func(i, j uint32) int { return cmp.Compare(a.used[j], a.used[i]) })
	}
	last := len(a.idle) - 1
	if last >= 0 {
		a.evict(a.idle[last])
		a.idle = a.idle[:last]
	}
	return last >= 0
}

// grow makes the atlas at least the given number of blocks, with some to spare.
func (a *atlas) grow(d *device, blocks int) {
	roomy := min(max(blocks+blocks/2, smallestAtlas), a.budget)
	if blocks > a.budget {
		roomy = min(blocks+blocks/8, d.mostBlocks())
	}
	if a.sheet.grow(d, ceilDiv(max(blocks, roomy), d.blocksInRow())*blockSide) {
		a.space.Grow(a.sheet.rows / blockSide * d.blocksInRow())
	}
}

// upload brings the wanted bitmaps up to date, and returns the number of bytes sent.
func (a *atlas) upload(d *device, f *render.Frame) (sent int) {
	a.sheet.bind()
	for _, i := range a.wanted {
		r, img := &a.images[i], &f.Images[i]
		if img.Pix == nil || r.version == img.Version {
			continue
		}
		changed := image.Rectangle{Max: r.size}
		if img.Since != 0 && img.Since == r.version {
			changed = changed.Intersect(img.Changed)
		}
		r.version, r.drawn = img.Version, render.Retained{}
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(img.Width))
		r.strips(d, changed, func(from image.Point, s strip) {
			gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, s.x, s.y, s.layer, s.width, s.height, 1,
				gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&img.Pix[from.Y*img.Width+from.X]))
		})
		sent += 4 * area(changed)
	}
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	return sent
}

// store copies part of a target from the read framebuffer, whose first pixel lies
// at origin. Both are given in the pass's plane.
func (a *atlas) store(d *device, target uint32, part image.Rectangle, origin image.Point) {
	r := &a.images[target]
	a.sheet.bind()
	r.strips(d, part.Sub(r.origin), func(from image.Point, s strip) {
		from = from.Add(r.origin).Sub(origin)
		gl.CopyTexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, s.x, s.y, s.layer, int32(from.X), int32(from.Y), s.width, s.height)
	})
}

// strip is a rectangle of the texture, at most one block high.
type strip struct{ x, y, layer, width, height int32 }

// strips calls visit for each piece of part that is in one piece in the texture too.
func (r *resident) strips(d *device, part image.Rectangle, visit func(from image.Point, s strip)) {
	side, inRow := d.sheetSide(), d.blocksInRow()
	for y := part.Min.Y; y < part.Max.Y; {
		height := min(blockSide-y%blockSide, part.Max.Y-y)
		for x := part.Min.X; x < part.Max.X; {
			block := r.first + y/blockSide*r.blocksWide() + x/blockSide
			column, row := block%inRow*blockSide+x%blockSide, block/inRow*blockSide+y%blockSide
			width := min(side-column, part.Max.X-x)
			visit(image.Pt(x, y), strip{int32(column), int32(row % side), int32(row / side), int32(width), int32(height)})
			x += width
		}
		y += height
	}
}

func (a *atlas) release() {
	a.sheet.release()
	a.table.sheet.release()
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
