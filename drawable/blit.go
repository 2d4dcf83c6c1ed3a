package drawable

import (
	"image"
	"slices"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

// blit lists sprites that are plain copies, from the start of order up to the
// first that is not. It is the resolver's work for them, without its generality.
func (w *walker) blit(order []entry, at *stage) (done, idle int) {
	s, list, b := w.s, &at.pass.now, &w.blitter
	if s.slots[order[0].slot].flags&blittable == 0 {
		return 0, 0
	}
	b.aim(w, at)
	for end := 0; done < len(order); {
		if done >= end {
			end = len(order)
			// Slots in sequence are what the processor foresees by itself.
			if len(b.refs) > fitsCache && end-done > warmed && order[done+warmed-1].slot-order[done].slot > 4*warmed {
				end = done + warmed
				w.warm(order[done:end], b.refs)
			}
		}
		next := order[done:end]
		before := len(list.quads)
		b.indices, b.boxes = slices.Grow(list.quads, len(next)), slices.Grow(list.boxes, len(next))
		n, stop := b.run(next)
		list.quads, list.boxes = b.indices[:before+n], b.boxes[:before+n]
		done, w.frame.Drawn, w.blends, w.quads.used = done+n, w.frame.Drawn+n, w.blends|b.blends, w.quads.used+n
		switch stop {
		case notPlain:
			return done, idle
		case outOfSight:
			done, idle = done+1, idle+w.unseen(&s.slots[order[done].slot])
		case noQuad:
			ref := &b.refs[s.slots[order[done].slot].seat]
			ref.index, ref.stamp = w.quads.take(), (s.build-1)<<1
			w.frame.Quads[ref.index] = render.Quad{}
			b.marks, b.versions, b.quads = w.quads.marks, w.frame.Versions, w.frame.Quads
		case finished:
		}
	}
	return done, idle
}

// blitter is all that the loop over plain sprites reads, in one place. The loop makes
// no call, which would cost it its registers; it stops, and leaves those to blit.
type blitter struct {
	slots            []slot
	gens             []uint32
	images           []imageEntry
	refs             []quadRef
	near, at         vec
	clip             image.Rectangle
	offsetX, offsetY int32
	build            uint32
	// trusted is the stamp of a claim whose quad is right, unless its sprite was pushed.
	trusted uint32
	// repaint is 1 if even a quad that stays the same must be repainted.
	repaint uint32
	snap    bool

	marks, versions []uint32
	quads           []render.Quad
	// The lists, with room after their ends.
	indices []uint32
	boxes   []render.Box
	blends  render.Blend
}

func (b *blitter) aim(w *walker, at *stage) {
	s := w.s
	b.slots, b.gens, b.images, b.refs, b.build = s.slots, s.images.gens, s.images.entries, at.state.refs, s.build
	b.near, b.at, b.clip, b.offsetX, b.offsetY, b.snap = at.space.near, at.space.at, at.clip, at.offsetX, at.offsetY, at.snap
	b.marks, b.versions, b.quads, b.repaint = w.quads.marks, w.frame.Versions, w.frame.Quads, 0
	if at.repaint {
		b.repaint = 1
	}
	if b.trusted, b.blends = (s.build-1)<<1|1, 0; s.images.reshaped {
		b.trusted = 1 // which no build has
	}
}

// stop is what is the matter with the sprite at which a run ends.
type stop uint8

const (
	finished stop = iota
	notPlain
	outOfSight
	noQuad
)

// quadWords is a Quad as raw memory: its place; its size and its first texel; its
// last texel and its image; and its colour and mode.
type quadWords [4]uint64

var _ [unsafe.Sizeof(quadWords{})]byte = [unsafe.Sizeof(render.Quad{})]byte{}

// run lists the sprites of order up to the first that needs more.
func (b *blitter) run(order []entry) (done int, _ stop) {
	indices, boxes := b.indices[len(b.indices):][:len(order)], b.boxes[len(b.boxes):][:len(order)]
	for n := range order {
		d := &b.slots[order[n].slot]
		if d.flags&blittable == 0 {
			return n, notPlain
		}
		// Most sprites at most move, and then the quad has all else that there is to know.
		ref := &b.refs[d.seat]
		known := ref.stamp == b.trusted && (d.flags&restyled == 0 || d.pushed != b.build)
		var size uint32
		if known {
			size = *(*uint32)(unsafe.Pointer(&b.quads[ref.index].W))
		} else if size = b.sizeOf(d.props.Image); size&0xffff == 0 || size>>16 == 0 {
			return n, notPlain
		}
		width, height := int(size&0xffff), int(size>>16)

		corner := vec{d.props.X, d.props.Y}
		if b.snap {
			if !(float64(corner.x*corner.x)+float64(corner.y*corner.y) < 1<<104) {
				return n, notPlain
			}
			corner = vec{float64(floor(corner.x + 0.5)), float64(floor(corner.y + 0.5))}
		}
		if corner = corner.minus(b.near); d.flags&offOrigin != 0 {
			corner = corner.minus(vec{float64(d.props.OriginX * float64(width)), float64(d.props.OriginY * float64(height))})
		}
		if corner = corner.plus(b.at); !nearScreen(corner) {
			return n, outOfSight
		}
		x, y := pixelAfter(corner.x), pixelAfter(corner.y)
		if c := &b.clip; x >= c.Min.X && y >= c.Min.Y && x+width <= c.Max.X && y+height <= c.Max.Y {
			first := uint64(x) | uint64(y)<<16
			*(*[2]uint32)(unsafe.Pointer(&boxes[n])) = [2]uint32{uint32(first), uint32(first) + size}
		} else if reaches(x, y, width, height, c) {
			boxes[n] = clipped(x, y, width, height, c)
		} else {
			return n, outOfSight
		}
		place := uint64(uint32(int32(x)-b.offsetX)) | uint64(uint32(int32(y)-b.offsetY))<<32

		if ref.stamp>>1 != b.build-1 {
			return n, noQuad
		}
		i, build := ref.index, b.build
		q := (*quadWords)(unsafe.Pointer(&b.quads[i]))
		if indices[n], ref.stamp, d.wanted = i, build<<1|1, build; d.blend&^b.blends != 0 {
			b.blends |= d.blend
		}
		if !known {
			e := &b.images[d.props.Image.slot]
			src := (*[2]uint32)(unsafe.Pointer(&e.src))
			first, last, paint := uint64(size)|uint64(src[0])<<32, uint64(src[1])|uint64(e.base)<<32, uint64(d.factor)|uint64(d.blend)<<32
			if q[1] != first || q[2] != last || q[3] != paint {
				q[0], q[1], q[2], q[3] = ^place, first, last, paint
			}
		}
		if d.pushed != build && q[0] == place {
			b.marks[i] = build<<1 | b.repaint
			continue
		}
		q[0], b.marks[i], b.versions[i] = place, build<<1|1, build
	}
	return len(order), finished
}

// sizeOf returns an image's width, with its height above it, or 0 if it is stale or a target.
func (b *blitter) sizeOf(h Image) uint32 {
	if uint(h.slot) >= uint(len(b.gens)) || b.gens[h.slot] != h.gen || b.images[h.slot].isTarget {
		return 0
	}
	src := (*[2]uint32)(unsafe.Pointer(&b.images[h.slot].src))
	return src[1] - src[0]
}

// In a family too large for the cache, sprites in z order are scattered over memory.
const warmed, fitsCache = 32, 4096

// warm reads what blit is about to need. In loops this short the processor has many
// cache misses under way at once, where blit would wait for each in turn.
func (w *walker) warm(order []entry, refs []quadRef) {
	var found [warmed]uint32
	sum := w.warmth
	for i := range order {
		d := &w.s.slots[order[i].slot]
		found[i%warmed], sum = d.seat, sum+uint32(d.props.ScaleX.bits)
	}
	for i, seat := range &found {
		found[i] = refs[seat].index
	}
	for _, index := range &found {
		if int(index) < len(w.quads.marks) {
			sum += w.quads.marks[index] + w.frame.Versions[index] + w.frame.Quads[index].Image
		}
	}
	w.warmth = sum
}
