//go:build cgo

package opengl

import (
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// corners is the index buffer that makes two triangles of every four vertices.
// Vertices have no attributes: shaders work all out from their numbers.
//
// Instances of four vertices would leave most of a vector unit idle, and softpipe
// misnumbers the vertices of a long draw call that has no indices.
type corners struct {
	buffer buffer
	boxes  int
}

const boxBytes = 6 * 4

// reserve binds indices for at least n boxes, and returns the number of bytes sent.
func (c *corners) reserve(d *device, n int) (sent int) {
	if n > c.boxes && d.fault == nil && c.buffer.reserve(d, n*boxBytes, math.MaxInt) {
		indices := make([]uint32, 0, 6*(c.buffer.size/boxBytes-c.boxes))
		for v := uint32(4 * c.boxes); len(indices) < cap(indices); v += 4 {
			indices = append(indices, v, v+1, v+2, v+2, v+1, v+3)
		}
		c.buffer.write(c.boxes*boxBytes, bytesOf(indices))
		c.boxes, sent = c.buffer.size/boxBytes, 4*len(indices)
	}
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, c.buffer.name)
	return sent
}

func drawBoxes(e extent) {
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(6*e.length()), gl.UNSIGNED_INT, uintptr(e.start*boxBytes))
}
