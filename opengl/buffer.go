//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// buffer is a buffer object that keeps its contents as it grows.
type buffer struct {
	name uint32
	size int
}

const smallestBuffer = 16 << 10

// reserve reports whether there is now room for size bytes. It never grows past most.
func (b *buffer) reserve(d *device, size, most int) bool {
	if size <= b.size {
		return true
	}
	size = min(max(size+size/2, smallestBuffer), most)
	old := *b
	defer old.release()
	b.name, b.size = create(gl.GenBuffers), size
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.name)
	gl.BufferData(gl.COPY_WRITE_BUFFER, size, nil, gl.DYNAMIC_DRAW)
	if !d.allocated(size) {
		return false
	}
	if old.size > 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, old.name)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, old.size)
	}
	return true
}

func (b *buffer) write(at int, data []byte) {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.name)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, at, len(data), unsafe.Pointer(&data[0]))
}

func (b *buffer) release() { destroy(gl.DeleteBuffers, b.name) }

// bytesOf returns the memory of a slice whose elements hold no pointers.
func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

// grown returns s with at least n elements. The new ones are zero.
func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}

func ceilDiv(x, by int) int { return (x + by - 1) / by }
