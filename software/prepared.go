package software

import (
	"image"
	"math/bits"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
	"github.com/multiplane2d/multiplane/software/internal/kernel"
)

// look is all that decides a quad's pixels before they are blended. A quad that
// moves by whole pixels keeps its look, and any number of quads may share one.
type look struct {
	version uint64 // of the image
	src     render.Box
	w, h    uint16
	color   render.Pixel
	render.Features
}

// prepared is the pixels of one look.
type prepared struct {
	look   look
	detail render.Detail
	source source
	block  *block // nil once its memory has been taken back
}

// sighting counts how often a look has come up, until it is prepared.
type sighting struct {
	hash  uint32
	count uint32
	frame uint32
	ready *prepared
}

// block is memory for prepared bitmaps. It is taken back whole, so that looks can
// come and go for ever with no allocation.
type block struct {
	pix     []render.Pixel
	used    int
	entries []prepared
	frame   uint32 // the last in which it was drawn from
}

// preparedCache keeps the pixels of the looks that come up again and again, so
// that drawing one costs a plain blit.
type preparedCache struct {
	budget    int
	frame     uint32
	allowance int // pixels that may still be prepared in this frame
	sightings []sighting
	blocks    []*block
	filling   *block
}

const (
	blockPixels  = 1 << 19
	blockEntries = 512
	// Preparing costs about two drawings, so a look has to come up this often first, in
	// frames that follow each other.
	sightingsToPrepare = 4
	sightingBits       = 13
	probes             = 4
	// A block or a bitmap that has not been used for this many frames may be replaced.
	restFrames = 30
	// Smaller quads take longer to look up than to draw.
	smallestPrepared = 64
)

func (c *preparedCache) nextFrame() { c.frame, c.allowance = c.frame+1, 2*blockPixels }

func (c *preparedCache) reset() { *c = preparedCache{budget: c.budget} }

// prepare returns q's pixels ready to blend, or nil if they are not kept. It also
// reports whether seeing the look again may change that.
func (r *Renderer) prepare(q *render.Quad, detail *render.Detail, src *source) (ready *source, undecided bool) {
	c := &r.prepared
	if q.Features&(render.Solid|render.Shaded|render.Custom) != 0 || q.Features == 0 && q.Color == render.White || src.isTarget() {
		return nil, false
	}
	// Outside its edges a bitmap is clear, which some modes would not leave alone. A
	// triangle, whose fourth edge is zero, fills too little of its box.
	if q.Features&render.Edged != 0 && (!q.Blend.IgnoresClear() || detail.Edges[3] == render.Edge{}) {
		return nil, false
	}
	if area := int(q.W) * int(q.H); area < smallestPrepared || area > blockPixels || c.budget < 4*blockPixels {
		return nil, false
	}
	var l look
	l.version, l.src, l.w, l.h, l.color, l.Features = src.version, q.Src, q.W, q.H, q.Color, q.Features
	s := c.sight(l.hash(detail))
	if s == nil {
		return nil, false
	}
	if s.ready != nil && !s.ready.is(&l, detail) {
		s.ready, s.count = nil, 0
	}
	if s.count++; s.ready == nil && s.count >= sightingsToPrepare {
		if s.ready = c.reserve(&l, detail); s.ready != nil {
			r.painters[0].render(&s.ready.source, q, detail, src)
		}
	}
	if s.ready == nil {
		return nil, s.count < sightingsToPrepare
	}
	s.ready.block.frame = c.frame
	return &s.ready.source, false
}

func (e *prepared) is(l *look, d *render.Detail) bool {
	return e.block != nil && e.look == *l && (d == nil || e.detail == *d)
}

func (l *look) hash(d *render.Detail) uint64 {
	var h uint64
	mix := func(a, b uint32) {
		high, low := bits.Mul64(h^uint64(a)<<32^uint64(b)^0x243f6a8885a308d3, 0x9e3779b97f4a7c15)
		h = high ^ low
	}
	mix(uint32(l.version), uint32(l.color))
	mix(uint32(l.src.X0)<<16|uint32(l.src.Y0), uint32(l.w)<<16|uint32(l.h)+uint32(l.Features)<<24)
	if d != nil {
		m := &d.Mapping
		mix(uint32(m.U.Origin), uint32(m.V.Origin))
		mix(uint32(m.U.StepX+m.U.StepY<<1), uint32(m.V.StepX+m.V.StepY<<1))
		for _, c := range d.Recolors {
			mix(uint32(c.Toward), uint32(c.Weight)<<8|uint32(c.Dim))
		}
	}
	return h
}

// sight returns the count for a hash, or nil if its places are all taken by
// bitmaps in use.
func (c *preparedCache) sight(hash uint64) *sighting {
	if c.sightings == nil {
		c.sightings = make([]sighting, 1<<sightingBits)
	}
	var spare *sighting
	places := c.sightings[hash>>(64-sightingBits)&^(probes-1):][:probes]
	for i := range places {
		s := &places[i]
		if s.hash == uint32(hash) {
			if s.ready == nil && c.frame-s.frame > 1 {
				s.count = 0
			}
			s.frame = c.frame
			return s
		}
		if (s.ready == nil || c.frame-s.frame > restFrames) && (spare == nil || c.frame-s.frame > c.frame-spare.frame) {
			spare = s
		}
	}
	if spare != nil {
		*spare = sighting{hash: uint32(hash), frame: c.frame}
	}
	return spare
}

// reserve returns an entry with memory for a look, or nil if there is none to spare.
func (c *preparedCache) reserve(l *look, d *render.Detail) *prepared {
	w, h := int(l.w), int(l.h)
	stride, words := wholeRuns(w)*run, wholeRuns(kernel.PlaneWords(w, h))*run
	need := stride*h + 2*words
	if need > min(blockPixels, c.allowance) {
		return nil
	}
	if b := c.filling; b == nil || b.used+need > blockPixels || len(b.entries) == blockEntries {
		if b = c.emptyBlock(); b == nil {
			return nil
		}
		c.filling = b
	}
	b := c.filling
	pix := b.pix[b.used:][:need]
	b.used, c.allowance = b.used+need, c.allowance-need
	planes := unsafe.Slice((*uint32)(&pix[stride*h]), 2*words)
	b.entries = append(b.entries, prepared{look: *l, block: b, source: source{
		pix: pix[:stride*h], stride: stride, width: w, height: h, staleBottom: h,
		planes: kernel.Planes{Visible: planes[:words], Solid: planes[words:]},
	}})
	e := &b.entries[len(b.entries)-1]
	if d != nil {
		e.detail = *d
	}
	return e
}

// emptyBlock takes back a block that has rested, or else makes one if the budget allows.
func (c *preparedCache) emptyBlock() *block {
	for _, b := range c.blocks {
		if c.frame-b.frame > restFrames {
			clear(b.entries)
			b.entries, b.used = b.entries[:0], 0
			return b
		}
	}
	if (len(c.blocks)+1)*4*blockPixels > c.budget {
		c.allowance = 0
		return nil
	}
	b := &block{pix: aligned(blockPixels), entries: make([]prepared, 0, blockEntries)}
	c.blocks = append(c.blocks, b)
	return b
}

// render paints the whole of a quad, unblended, on dst.
func (p *painter) render(dst *source, q *render.Quad, detail *render.Detail, src *source) {
	whole := image.Rect(0, 0, dst.width, dst.height)
	b := &p.single.brush[0]
	b.set(q, detail, src)
	b.blend, p.single.item[0], p.overdrawn, p.smudges = render.Copy, item{box: render.BoxOf(whole)}, false, nil
	b.choose(false)
	p.fill = true
	dst.opaque = b.src.opaque && b.color.Alpha() == 255 && !b.outlined
	p.paintArea(dst.pix, dst.stride, whole, p.single.item[:], p.single.brush[:], 0)
	*b = brush{}
}

// single is room for one item, so that painting it alone allocates nothing.
type single struct {
	item  [1]item
	brush [1]brush
}
