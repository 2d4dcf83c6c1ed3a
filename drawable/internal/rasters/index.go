package rasters

import (
	"math"
	"math/bits"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

// key is all that decides a tile's pixels, but for its phase.
type key struct {
	digest      Digest
	matrix      [4]uint64
	column, row int64
	textured    uint64
}

func (k *key) set(q *Request) {
	m := &q.Layout.matrix
	k.digest, k.column, k.row, k.textured = q.Digest, q.Column, q.Row, 0
	k.matrix[0], k.matrix[1] = math.Float64bits(m.XX), math.Float64bits(m.XY)
	k.matrix[2], k.matrix[3] = math.Float64bits(m.YX), math.Float64bits(m.YY)
	if q.Textured {
		k.textured = 1
	}
	if q.Layout.joined {
		k.column = -1 // No other tile has this column.
	}
}

func (k *key) hash() uint64 {
	mix := func(h, word uint64) uint64 {
		const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, which spreads bits well
		high, low := bits.Mul64(h^word, odd)
		return high ^ low
	}
	h := k.digest[0] + k.textured
	for i := range k.matrix {
		h = mix(h, k.matrix[i])
	}
	return mix(mix(h, uint64(k.column)), uint64(k.row))
}

// index finds entries by their keys. Paths that change replace all their entries in each
// build, and a Go map takes several times as long over that as filling this table again does.
type index struct {
	// places is a power of two long and mostly empty. An entry is in the first free one from its hash on.
	places []*entry
}

// find returns nil if no entry has the key.
func (x *index) find(k *key, hash uint64) *entry {
	for at := hash; ; at++ {
		if e := *x.place(at); e == nil || e.hash == hash && e.key == *k {
			return e
		}
	}
}

func (x *index) place(at uint64) **entry { return &x.places[at&uint64(len(x.places)-1)] }

// add needs the index to have room.
func (x *index) add(e *entry) {
	at := e.hash
	for *x.place(at) != nil {
		at++
	}
	*x.place(at) = e
}

// room returns how many entries it may hold in all.
func (x *index) room() int { return len(x.places) / 2 }

// refill makes it hold just the given entries, with room for over twice as many.
func (x *index) refill(entries []*entry) {
	clear(x.places)
	x.places = grow.Shrunk(grow.Exactly(x.places, 4<<bits.Len(uint(len(entries)))))
	for _, e := range entries {
		x.add(e)
	}
}
