package software

import (
	"encoding/binary"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

// packedBox is a [render.Box] as one word, so that the planner's inner loop moves all
// four sides at once. Adding and subtracting work side by side, as long as none overflows.
type packedBox uint64

// These rely on a little-endian processor, as [render.Bytes] does.
func pack(b *render.Box) packedBox {
	return packedBox(binary.LittleEndian.Uint64((*[8]byte)(unsafe.Pointer(b))[:]))
}

func (p packedBox) storeIn(b *render.Box) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Pointer(b))[:], uint64(p))
}

func packSides(x0, y0, x1, y1 int) packedBox {
	return packedBox(x0) | packedBox(y0)<<16 | packedBox(x1)<<32 | packedBox(y1)<<48
}

func (p packedBox) box() render.Box {
	return render.Box{X0: uint16(p), Y0: uint16(p >> 16), X1: uint16(p >> 32), Y1: uint16(p >> 48)}
}

// packedSize is a width in the low half and a height in the high one.
type packedSize uint32

func packSize(width, height uint16) packedSize { return packedSize(width) | packedSize(height)<<16 }

func (p packedBox) size() packedSize { return packedSize(p>>32) - packedSize(p) }

func (s packedSize) area() int64 { return int64(uint16(s)) * int64(s>>16) }

// inset returns what to add to a packed box to take the margin off it.
func (m margin) inset() packedBox {
	return packedBox(packSize(m.left, m.top)) - packedBox(packSize(m.right, m.bottom))<<32
}
