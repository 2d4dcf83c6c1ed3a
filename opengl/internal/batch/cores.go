package batch

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// cores spares the GPU the pixels that a pile of sprites hides.
//
// The core of a source is a rectangle of its texels that are all opaque. Where quads lie many deep,
// one call first draws the cores of the foremost in the depth buffer. The depth test then drops what
// lies behind them before it is shaded.
//
// Looking at every quad would cost the CPU too much, so only a sample of each frame is seen. The cores
// that it finds are kept in a hash table, in which core.vert looks each quad's source up. A source
// that is not there hides nothing.
type cores struct {
	table   []core // empty until a frame has quads deep enough
	origins []coreOrigin
	mirror  mirror[core]
	frames  int
	scanned int // texels in this frame
}

// core is two texels of the table.
type core struct {
	source         source
	_              int32
	x0, y0, x1, y1 int32 // from the source's corner
}

// source is the part of an image that a quad samples.
type source struct {
	image uint32
	box   render.Box
}

// coreOrigin is what an entry of the table was found from.
type coreOrigin struct {
	version uint64
	opaque  bool
	seen    int // the last frame whose sample had it
}

const (
	// coreSample is how many quads of a frame are looked at.
	coreSample = 32
	// mostScanned is the most texels that a frame searches for cores, and so the largest source to have
	// one, unless all of its image is opaque.
	mostScanned = 512 * 512
)

// These are tuned with the bunnies and rotozoom workloads of cmd/peerbench, at several counts and sizes.
const (
	// enoughCover is how many times over the cores may cover the screen. More would hide little more.
	enoughCover = 3
	// leastDepth is how many times over the quads must cover it, for hiding to be considered.
	leastDepth = 3
	// A core costs as much to draw as coreCost pixels of a quad, and a pixel in coreShare of its own.
	coreCost, coreShare = 100, 4
	// uprightCost is what an upright quad costs more with a depth buffer, which keeps llvmpipe from
	// drawing it as one rectangle.
	uprightCost = 256
)

func newCores() cores { return cores{mirror: newMirror[core](shaders.Cores)} }

// plan returns how many of the last draws of l should have their cores drawn. That is 0 unless
// it pays. All lie in bounds, and none is a mesh.
func (c *cores) plan(f *render.Frame, l *drawList, bounds image.Rectangle) (foremost int) {
	screen := float64(area(bounds))
	step := ceilDiv(l.length(), coreSample)
	all := float64(pixelsInAll(l.boxes))
	if all < leastDepth*screen {
		return 0
	}
	c.start(f)
	var cover, hidden, cost float64 // The cover is in screens, and the others in pixels.
	for k := l.length() - 1; k >= 0; k -= step {
		q, pixels := &f.Quads[l.entries[k].x], float64(pixelsIn(l.boxes[k]))*float64(step)
		if q.Features&render.Mapped == 0 {
			cost += float64(step * uprightCost)
		}
		// Cores are taken to lie at random.
		hidden += pixels * (1 - math.Exp(-cover))
		reach := min(l.length()-k+step-1, l.length())
		if cover >= enoughCover || reach > shaders.MostCores {
			continue
		}
		if opaque := pixels * c.opaqueShare(f, q); opaque > 0 {
			cover += opaque / screen
			cost += opaque/coreShare + float64((reach-foremost)*coreCost)
			foremost = reach
		}
	}
	// The depth test is not free either, so half of all pixels must be spared.
	if hidden-cost < all/2 {
		return 0
	}
	return foremost
}

// start drops the cores of the images that have changed.
func (c *cores) start(f *render.Frame) {
	if c.table == nil {
		c.table, c.origins = make([]core, shaders.CoreSlots), make([]coreOrigin, shaders.CoreSlots)
		c.mirror.mark(0, len(c.table))
	}
	c.frames++
	c.scanned = 0
	for i := range c.origins {
		origin, index := &c.origins[i], int(c.table[i].source.image)
		if index != 0 && (index >= len(f.Images) || f.Images[index].Version != origin.version || f.Images[index].Opaque != origin.opaque) {
			c.put(i, core{}, coreOrigin{})
		}
	}
}

func (c *cores) put(slot int, entry core, origin coreOrigin) {
	c.table[slot], c.origins[slot] = entry, origin
	c.mirror.mark(slot, slot+1)
}

// opaqueShare returns about how much of its box the core of q covers.
func (c *cores) opaqueShare(f *render.Frame, q *render.Quad) float64 {
	const turnedShare = 0.6 // of its box that a square covers, over all angles
	switch {
	case !keepsAlpha(q), q.Features&(render.Solid|render.Edged) == render.Solid|render.Edged:
		return 0
	case q.Features&render.Solid != 0:
		return 1
	}
	found := c.find(f, source{q.Image, q.Src})
	share := float64(found.x1-found.x0) * float64(found.y1-found.y0) / float64(max(pixelsIn(q.Src), 1))
	if q.Features&render.Edged != 0 {
		return share * turnedShare
	}
	return share
}

// find returns the core of s, and puts it in the table. It returns an empty one if a source that is in
// use has its slot, or if the frame has searched enough.
func (c *cores) find(f *render.Frame, s source) core {
	corners := pairOf(s.box)
	slot := shaders.CoreSlot(s.image, uint32(corners.x), uint32(corners.y))
	if c.table[slot].source == s {
		c.origins[slot].seen = c.frames
		return c.table[slot]
	}
	if c.table[slot].source.image != 0 && c.frames-c.origins[slot].seen < patience {
		return core{}
	}
	img, r := &f.Images[s.image], s.box.Rect()
	if !img.Opaque {
		if img.Pix == nil || pixelsIn(s.box) > int64(mostScanned-c.scanned) {
			return core{}
		}
		c.scanned += area(r)
		r = opaqueMiddle(img, r)
	}
	r = r.Sub(s.box.Rect().Min)
	found := core{source: s, x0: int32(r.Min.X), y0: int32(r.Min.Y), x1: int32(r.Max.X), y1: int32(r.Max.Y)}
	c.put(slot, found, coreOrigin{img.Version, img.Opaque, c.frames})
	return found
}

// opaqueMiddle grows a rectangle of opaque texels from the middle of part, a side at a time.
func opaqueMiddle(img *render.Image, part image.Rectangle) image.Rectangle {
	opaque := func(r image.Rectangle) bool {
		if r.Empty() || !r.In(part) {
			return false
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for _, p := range img.Pix[y*img.Width:][r.Min.X:r.Max.X] {
				if p.Alpha() != 255 {
					return false
				}
			}
		}
		return true
	}
	r := image.Rect(0, 0, 1, 1).Add(part.Min.Add(part.Size().Div(2)))
	if !opaque(r) {
		return image.Rectangle{}
	}
	sides := []image.Point{{X: -1}, {Y: -1}, {X: 1}, {Y: 1}}
	for len(sides) > 0 {
		open := sides[:0]
		for _, side := range sides {
			if strip := beside(r, side); opaque(strip) {
				r, open = r.Union(strip), append(open, side)
			}
		}
		sides = open
	}
	return r
}

// beside returns the row or the column next to r in a direction.
func beside(r image.Rectangle, direction image.Point) image.Rectangle {
	return r.Add(direction).Intersect(r.Add(image.Pt(direction.X*r.Dx(), direction.Y*r.Dy())))
}

// send returns the number of bytes sent.
func (c *cores) send(g *gpu) int { return c.mirror.send(g, c.table) }
