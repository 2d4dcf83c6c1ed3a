//go:build cgo

package gl

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

const (
	// stagingAlignment is a multiple of the size of every texel.
	stagingAlignment = 16
	// largestKeptStaging is the most memory that the staging buffer holds between uploads.
	largestKeptStaging = 32 << 20
)

func stagedLength(w *Write) int {
	return (len(w.Data) + stagingAlignment - 1) / stagingAlignment * stagingAlignment
}

// Upload makes the writes. It binds their textures to the active unit.
//
// The GPU may still be reading those textures for the last frame, and some drivers would wait for
// it to finish. So all the data goes into new storage of one buffer, and the GPU copies it from
// there when its turn comes.
func (c *Context) Upload(writes []Write) {
	staged := c.stage(writes)
	var bound Object
	offset := 0
	for i := range writes {
		w := &writes[i]
		if w.Texture != bound {
			c.BindTexture(w.Texture)
			bound = w.Texture
		}
		from := unsafe.Pointer(unsafe.SliceData(w.Data))
		if staged {
			from = unsafe.Add(nil, offset)
		}
		b := BoxOf(w.Rect)
		gl.TexSubImage3D(TEXTURE_2D_ARRAY, 0, b[0], b[1], int32(w.Layer), b[2], b[3], 1, w.Format.Layout, w.Format.Scalar, from)
		offset += stagedLength(w)
	}
	if staged && offset > largestKeptStaging {
		gl.BufferData(PIXEL_UNPACK_BUFFER, 0, nil, gl.STREAM_DRAW)
	}
	gl.BindBuffer(PIXEL_UNPACK_BUFFER, 0)
}

// stage leaves the buffer bound with the data of all the writes. If the driver has no memory for
// that, it leaves none bound and returns false.
func (c *Context) stage(writes []Write) bool {
	size := 0
	for i := range writes {
		size += stagedLength(&writes[i])
	}
	if c.staging == 0 {
		c.staging = c.Create(Buffer)
	}
	gl.BindBuffer(PIXEL_UNPACK_BUFFER, c.staging)
	gl.BufferData(PIXEL_UNPACK_BUFFER, size, nil, gl.STREAM_DRAW)
	mapped := gl.MapBufferRange(PIXEL_UNPACK_BUFFER, 0, size, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if mapped != nil {
		rest := unsafe.Slice((*byte)(mapped), size)
		for i := range writes {
			copy(rest, writes[i].Data)
			rest = rest[stagedLength(&writes[i]):]
		}
		if gl.UnmapBuffer(PIXEL_UNPACK_BUFFER) {
			return true
		}
	}
	gl.BindBuffer(PIXEL_UNPACK_BUFFER, 0)
	return false
}
