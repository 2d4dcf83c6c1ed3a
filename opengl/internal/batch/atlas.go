package batch

import (
	"cmp"
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/ranges"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

const (
	smallestAtlas = 1 << 10 // blocks
	// patience is how many frames must pass before memory that has become too large is given
	// back, so that a scene on the border does not upload without end.
	patience = 64
)

// atlas holds every image, and every target's pixels. It works in rounds, in which images
// are first wanted, then placed and then sent.
type atlas struct {
	sheet  sheet
	space  *ranges.Space // of blocks
	budget int           // in blocks
	packer packer
	white  render.Image

	// These are indexed as Frame.Images is.
	images   []resident
	wantedIn []uint64 // the last round
	places   []pair   // the first block, and the width in blocks
	mirror   mirror[pair]

	round  uint64
	wanted []uint32 // in this round
	idle   []uint32 // the rest, longest unused last; listed only when room is short
	calm   int      // frames in a row that fitted a budget that the atlas is over
}

// resident is what the atlas holds of one image.
type resident struct {
	placement
	placed, target bool

	version uint64          // if it is a bitmap
	drawn   render.Retained // if it is a target
	origin  image.Point     // of the target, in its pass's plane
}

func sizeOf(img *render.Image) image.Point { return image.Pt(img.Width, img.Height) }

func newAtlas(g *gpu, budgetBytes int) atlas {
	// The budget is rounded down to a size that the sheet can have.
	layer := inBlocks(g.layout)
	step := layer.Width
	if budgetBytes/blockBytes > layer.Width*layer.Height {
		step = layer.Width * layer.Height
	}
	return atlas{
		sheet: sheet{slot: shaders.Atlas}, space: ranges.New(), mirror: newMirror[pair](shaders.Images),
		white:  render.Image{Pix: []render.Pixel{render.White}, Width: 1, Height: 1, Version: 1},
		budget: min(max(budgetBytes/blockBytes/step, 1)*step, mostBlocks(g)),
	}
}

func mostBlocks(g *gpu) int {
	// Shaders count the texels along the rows of blocks in an int32.
	const addressable = 1<<31/blockSide - 1
	layer := inBlocks(g.layout)
	return min(g.limits.Layers, addressable/(layer.Width*layer.Height)) * layer.Width * layer.Height
}

// start begins a round.
func (a *atlas) start(f *render.Frame) {
	n := max(len(f.Images), 1)
	a.images, a.wantedIn, a.places = grown(a.images, n), grown(a.wantedIn, n), grown(a.places, n)
	a.round++
	a.wanted, a.idle = a.wanted[:0], a.idle[:0]
}

// imageOf gives solid quads a white texel as image 0, which spares shaders a case.
func (a *atlas) imageOf(f *render.Frame, i uint32) *render.Image {
	if i == 0 {
		return &a.white
	}
	return &f.Images[i]
}

func (a *atlas) wants(i uint32) bool { return a.wantedIn[i] == a.round }

func (a *atlas) want(f *render.Frame, i uint32) {
	if a.wants(i) {
		return
	}
	a.wantedIn[i] = a.round
	a.wanted = append(a.wanted, i)
	img := a.imageOf(f, i)
	if sizeOf(img) != a.images[i].size {
		a.evict(i)
	}
	a.images[i].size, a.images[i].target = sizeOf(img), img.Pix == nil
}

// held returns what the atlas has of a pass's target.
func (a *atlas) held(f *render.Frame, p *render.Pass) render.Retained {
	if int(p.Target) < len(a.images) {
		if r := &a.images[p.Target]; r.origin == p.Bounds.Min && r.size == sizeOf(&f.Images[p.Target]) {
			return r.drawn
		}
	}
	return render.Retained{}
}

// refresh wants a pass's target, and appends the parts of it that must be drawn again.
func (a *atlas) refresh(stale []image.Rectangle, f *render.Frame, p *render.Pass) []image.Rectangle {
	a.want(f, p.Target)
	r := &a.images[p.Target]
	r.drawn = a.held(f, p)
	r.version, r.origin = 0, p.Bounds.Min
	return r.drawn.Refresh(stale, f, p, p.Bounds)
}

func (a *atlas) placementOf(i uint32) placement { return a.images[i].placement }

func (a *atlas) evict(i uint32) {
	if int(i) >= len(a.images) {
		return
	}
	if r := &a.images[i]; r.placed {
		a.space.Give(r.first, r.blocks())
	}
	a.images[i] = resident{}
}

// sweep drops the images that were released.
func (a *atlas) sweep(f *render.Frame) {
	for i := 1; i < len(a.images); i++ {
		if i >= len(f.Images) || f.Images[i].Version == 0 || sizeOf(&f.Images[i]) != a.images[i].size {
			a.evict(uint32(i))
		}
	}
}

// emptierThan reports whether the atlas could be smaller, and less than 1/share of it is used.
func (a *atlas) emptierThan(share int) bool {
	return a.space.Size() > smallestAtlas && a.space.Used() < a.space.Size()/share
}

func (a *atlas) usedBytes() int { return a.space.Used() * blockBytes }

// empty drops every image and the texture.
func (a *atlas) empty(g *gpu) {
	a.sheet.release(g)
	a.space, a.calm, a.packer = ranges.New(), 0, packer{}
	clear(a.images)
}

// placeFrame finds room for the wanted images, which must be all that the frame needs. It
// returns false where an empty atlas would do better: one that is not broken up, or not too large.
func (a *atlas) placeFrame(g *gpu) bool {
	fits := a.wantedBlocks() <= a.budget
	a.calm++
	if !fits || a.space.Size() <= a.budget {
		a.calm = 0
	}
	if a.calm > patience {
		return false
	}
	most := mostBlocks(g)
	if fits {
		most = a.budget
	}
	return a.placeWithin(g, most, true)
}

// place finds room for the wanted images whatever it takes, and evicts no target.
func (a *atlas) place(g *gpu) {
	const unbounded = 1<<31 - 1
	a.placeWithin(g, unbounded, false)
}

func (a *atlas) wantedBlocks() (total int) {
	for _, i := range a.wanted {
		total += a.images[i].blocks()
	}
	return total
}

// placeWithin returns false if the atlas would have to grow past most blocks.
func (a *atlas) placeWithin(g *gpu, most int, evictTargets bool) bool {
	if a.space.Size() == 0 {
		a.grow(g, a.wantedBlocks())
	}
	for _, i := range a.wanted {
		r := &a.images[i]
		for !r.placed && g.err == nil {
			r.first, r.placed = a.space.Take(r.blocks())
			if r.placed {
				a.places[i] = pair{int32(r.first), int32(r.blocksWide())}
				a.mirror.mark(int(i), int(i)+1)
				break
			}
			size := a.space.SizeFor(r.blocks())
			if size > a.budget && a.evictOldest(evictTargets) {
				continue
			}
			if size > most {
				return false
			}
			a.grow(g, max(size, a.wantedBlocks()))
		}
	}
	return true
}

func (a *atlas) evictOldest(targetsToo bool) bool {
	if len(a.idle) == 0 {
		for i := range a.images {
			if r := &a.images[i]; r.placed && !a.wants(uint32(i)) && (targetsToo || !r.target) {
				a.idle = append(a.idle, uint32(i))
			}
		}
		slices.SortFunc(a.idle, func(i, j uint32) int { return cmp.Compare(a.wantedIn[j], a.wantedIn[i]) })
	}
	if len(a.idle) == 0 {
		return false
	}
	last := len(a.idle) - 1
	a.evict(a.idle[last])
	a.idle = a.idle[:last]
	return true
}

// grow makes the atlas at least the given number of blocks. No image moves.
func (a *atlas) grow(g *gpu, blocks int) {
	inRow := inBlocks(g.layout).Width
	rowsFor := func(blocks int) int { return ceilDiv(blocks, inRow) * blockSide }
	rows := min(roomyRows(g.layout, rowsFor(max(blocks, smallestAtlas))), rowsFor(a.budget))
	if blocks > a.budget {
		rows = rowsFor(max(blocks, min(blocks+blocks/8, mostBlocks(g))))
	}
	old := a.sheet.replace(g, rows)
	for layer := range ceilDiv(old.rows, g.layout.Height) {
		g.copy(a.sheet.texture, old.texture, layer, image.Rectangle{Max: old.layerSize(g)}, image.Point{})
	}
	old.release(g)
	a.space.Grow(a.sheet.rows / blockSide * inRow)
}

// send brings the wanted bitmaps up to date. It returns the bytes sent of them and of their places.
func (a *atlas) send(g *gpu, f *render.Frame) (pixels, places int) {
	a.packer.reset()
	for _, i := range a.wanted {
		r, img := &a.images[i], a.imageOf(f, i)
		if r.target || r.version == img.Version {
			continue
		}
		whole := image.Rectangle{Max: r.size}
		changes := []image.Rectangle{whole}
		switch {
		case img.Since == 0 || img.Since != r.version:
		case len(img.Patches) > 0:
			changes = img.Patches
		default:
			changes[0] = img.Changed
		}
		r.version, r.drawn = img.Version, render.Retained{}
		for _, changed := range changes {
			pixels += Pixels.Bytes() * a.packer.send(g, a.sheet.texture, r.placement, img, changed.Intersect(whole))
		}
	}
	return pixels, a.mirror.send(g, a.places)
}
