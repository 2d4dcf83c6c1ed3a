//go:build cgo

package gl

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// largestKeptStaging is the most memory that the staging buffer holds between uploads.
const largestKeptStaging = 32 << 20

// stagedPlace returns where w's data goes in the staging buffer, of which some bytes are used.
//
// The place is a whole number of w's own rows, and GL is told to skip those. It would also take the
// offset itself, but only as a pointer, and Go's runtime refuses some such false pointers.
func stagedPlace(w *Write, used int) (offset, rows int) {
	rowBytes := len(w.Data) / w.Rect.Dy()
	rows = (used + rowBytes - 1) / rowBytes
	return rows * rowBytes, rows
}

// Upload makes the writes, none of which is empty. It binds their textures to the active unit.
//
// The GPU may still be reading those textures for the last frame, and some drivers would wait for
// it to finish. So all the data goes into new storage of one buffer, and the GPU copies it from
// there when its turn comes.
func (c *Context) Upload(writes []Write) {
	staged := c.stage(writes)
	bound, used := None, 0
	for i := range writes {
		w := &writes[i]
		if w.Texture != bound {
			c.BindTexture(TEXTURE_2D_ARRAY, w.Texture)
			bound = w.Texture
		}
		var from unsafe.Pointer
		if staged {
			offset, rows := stagedPlace(w, used)
			gl.PixelStorei(UNPACK_SKIP_ROWS, int32(rows))
			used = offset + len(w.Data)
		} else {
			from = unsafe.Pointer(&w.Data[0])
		}
		b := BoxOf(w.Rect)
		gl.TexSubImage3D(TEXTURE_2D_ARRAY, 0, b[0], b[1], int32(w.Layer), b[2], b[3], 1, w.Format.Layout, w.Format.Scalar, from)
	}
	if used > largestKeptStaging {
		gl.BufferData(PIXEL_UNPACK_BUFFER, 0, nil, gl.STREAM_DRAW)
	}
	gl.PixelStorei(UNPACK_SKIP_ROWS, 0)
	gl.BindBuffer(PIXEL_UNPACK_BUFFER, None)
}

// stage leaves the buffer bound with the data of all the writes. If the driver has no memory for
// that, it leaves none bound and returns false.
func (c *Context) stage(writes []Write) bool {
	size := 0
	for i := range writes {
		offset, _ := stagedPlace(&writes[i], size)
		size = offset + len(writes[i].Data)
	}
	if c.staging == None {
		c.staging = c.Create(Buffer)
	}
	gl.BindBuffer(PIXEL_UNPACK_BUFFER, c.staging)
	gl.BufferData(PIXEL_UNPACK_BUFFER, size, nil, gl.STREAM_DRAW)
	mapped := gl.MapBufferRange(PIXEL_UNPACK_BUFFER, 0, size, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if mapped != nil {
		memory, used := unsafe.Slice((*byte)(mapped), size), 0
		for i := range writes {
			offset, _ := stagedPlace(&writes[i], used)
			used = offset + copy(memory[offset:], writes[i].Data)
		}
		if gl.UnmapBuffer(PIXEL_UNPACK_BUFFER) {
			return true
		}
	}
	gl.BindBuffer(PIXEL_UNPACK_BUFFER, None)
	return false
}
