//go:build cgo

package opengl

import (
	"bytes"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// store is GL memory that is addressed in bytes, and keeps its contents as it grows.
type store interface {
	// reserve reports whether there is now room for size bytes.
	reserve(d *device, size int) bool
	write(d *device, at int, data []byte)
}

// buffer is a store that is a buffer object.
type buffer struct {
	name uint32
	size int
	most int // the size that it never grows past, if there is one
}

const smallestBuffer = 16 << 10

func (b *buffer) reserve(d *device, size int) bool {
	if size <= b.size {
		return true
	}
	size = max(size+size/2, smallestBuffer)
	if b.most > 0 {
		size = min(size, b.most)
	}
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

func (b *buffer) write(_ *device, at int, data []byte) {
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.name)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, at, len(data), unsafe.Pointer(&data[0]))
}

func (b *buffer) release() { destroy(gl.DeleteBuffers, b.name) }

// mirror remembers what a store holds, so that only differences are sent to it.
type mirror struct{ held []byte }

// mirrorStep is how many bytes are compared, and sent, as one.
const mirrorStep = 256

// send makes the store begin with data, and returns the number of bytes sent.
func (m *mirror) send(d *device, to store, data []byte) (sent int) {
	if d.fault != nil || !to.reserve(d, len(data)) {
		return 0
	}
	differs := func(at int) bool {
		end := min(at+mirrorStep, len(data))
		return end > len(m.held) || !bytes.Equal(m.held[at:end], data[at:end])
	}
	for start := 0; start < len(data); start += mirrorStep {
		end := start
		for end < len(data) && differs(end) {
			end = min(end+mirrorStep, len(data))
		}
		if end > start {
			to.write(d, start, data[start:end])
			m.held = grown(m.held, end)
			sent += copy(m.held[start:], data[start:end])
			start = end
		}
	}
	return sent
}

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
