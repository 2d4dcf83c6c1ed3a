package software

import (
	"math/bits"

	"github.com/multiplane2d/multiplane/render"
)

// look is, with its detail, all that decides a quad's pixels but its place. A quad that
// moves by whole pixels keeps its look, and any number of quads may share one.
type look struct {
	version  uint64 // of the image
	src      render.Box
	w, h     uint16
	color    render.Pixel
	blend    render.Blend
	features render.Features
}

func lookOf(q *render.Quad, src *source) look {
	return look{src.version.Load(), q.Src, q.W, q.H, q.Color, q.Blend, q.Features}
}

// isCopy reports whether a quad's pixels are its texels as they are.
func isCopy(q *render.Quad) bool { return q.Features == 0 && q.Color == render.White }

// hash leaves out the fields that seldom tell two looks apart.
func (l *look) hash(d *render.Detail) uint64 {
	h := mix(l.version<<32|uint64(l.color), uint64(l.src.X0)<<48|uint64(l.src.Y0)<<32|uint64(l.w)<<16|uint64(l.h))
	h += uint64(l.features)<<8 | uint64(l.blend)
	if d != nil {
		u, v, tint, flash := &d.Mapping.U, &d.Mapping.V, &d.Recolors[0], &d.Recolors[1]
		h ^= mix(pair(u.Origin, v.Origin), pair(u.StepX+2*u.StepY, v.StepX+2*v.StepY))
		h += mix(pair(tint.Toward, flash.Toward), pair(tint.Weight, flash.Weight)^uint64(tint.Dim)<<16)
	}
	return mix(h, 0)
}

func pair[T int32 | uint16 | render.Pixel](a, b T) uint64 {
	return uint64(uint32(a))<<32 | uint64(uint32(b))
}

// mix hashes two words by folding their product. The constants, which are digits
// of pi and of the golden ratio, keep a zero word from erasing the other.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x243f6a8885a308d3, b^0x9e3779b97f4a7c15)
	return high ^ low
}

// sightings counts how often the looks that are not prepared come up. It is only a
// hint, so it goes by part of their hashes and forgets freely.
type sightings [1 << sightingBits]sighting

const (
	sightingBits = 13
	// A look that has come up again keeps its place for this many frames.
	sightingLife = 16
)

type sighting struct {
	hash   uint32
	frame  uint16 // the last in which it came up; it may wrap
	frames uint8  // how many it has come up in
	uses   uint8  // in the last of them
}

// see counts a look, and returns its sighting. That is zero if another look has its place.
// The count starts again if the look was last seen more than longestGap frames ago.
func (t *sightings) see(hash, frame uint64, longestGap uint16) sighting {
	const most = 255
	s := &t[hash>>(64-sightingBits)]
	age := uint16(frame) - s.frame
	switch {
	case s.hash != uint32(hash) && (s.frames == 1 && age <= 1 || s.frames > 1 && age <= sightingLife):
		return sighting{}
	case s.hash != uint32(hash) || age > longestGap:
		*s = sighting{hash: uint32(hash), frames: 1, uses: 1}
	case age > 0:
		s.frames, s.uses = min(s.frames, most-1)+1, 1
	default:
		s.uses = min(s.uses, most-1) + 1
	}
	s.frame = uint16(frame)
	return *s
}
