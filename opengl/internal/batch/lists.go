package batch

import (
	"bytes"
	"image"
	"math/bits"
	"runtime"
	"slices"
	"unsafe"
)

// extent is a part of a list.
type extent struct{ start, end int }

func (e extent) length() int { return e.end - e.start }

func within[T any](list []T, e extent) []T { return list[e.start:e.end] }

// grown returns s with at least n elements. The new ones are zero.
func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	// Appending a make would be shorter, but it always allocates under the race detector.
	old := len(s)
	s = slices.Grow(s, n-old)[:n]
	clear(s[old:])
	return s
}

// bytesOf returns the memory of a slice whose elements hold no pointers.
func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

// unrolled is how many elements are taken in each turn of a loop over all of a frame's quads. In
// WebAssembly a turn costs more than the work on one. BenchmarkCrowd shows the gain.
const unrolled = 4

// equal compares lists of one length whose elements have no padding. The runtime compares bytes
// with vector instructions, but in WebAssembly one at a time.
func equal[T any](a, b []T) bool {
	x, y := bytesOf(a), bytesOf(b)
	if runtime.GOARCH == "wasm" {
		type chunk [unrolled]uint64 // WebAssembly reads these at any alignment.
		const size = int(unsafe.Sizeof(chunk{}))
		at := 0
		for ; at <= len(x)-size; at += size {
			p, q := (*chunk)(unsafe.Pointer(&x[at])), (*chunk)(unsafe.Pointer(&y[at]))
			if p[0] != q[0] || p[1] != q[1] || p[2] != q[2] || p[3] != q[3] {
				return false
			}
		}
		x, y = x[at:], y[at:]
	}
	return bytes.Equal(x, y)
}

func ceilDiv(x, by int) int { return (x + by - 1) / by }

func ceilPowerOfTwo(x int) int { return 1 << bits.Len(uint(max(x, 1)-1)) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

func areaOfAll(rects []image.Rectangle) (sum int) {
	for _, r := range rects {
		sum += area(r)
	}
	return sum
}

// mostOf reports whether rectangles that do not overlap cover more than half of bounds.
func mostOf(rects []image.Rectangle, bounds image.Rectangle) bool {
	return 2*areaOfAll(rects) > area(bounds)
}

// around returns the smallest rectangle that holds all of rects.
func around(rects []image.Rectangle) (all image.Rectangle) {
	for _, r := range rects {
		all = all.Union(r)
	}
	return all
}

// eachTile cuts r into squares of at most the given side.
func eachTile(r image.Rectangle, side int, visit func(image.Rectangle)) {
	for y := r.Min.Y; y < r.Max.Y; y += side {
		for x := r.Min.X; x < r.Max.X; x += side {
			visit(image.Rect(x, y, x+side, y+side).Intersect(r))
		}
	}
}
