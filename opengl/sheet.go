//go:build cgo

package opengl

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

type texelFormat struct {
	internal       int32
	layout, scalar uint32
	bytes          int
}

var (
	pixelFormat = texelFormat{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, 4}
	wordFormat  = texelFormat{gl.R32I, gl.RED_INTEGER, gl.INT, 4}
	pairFormat  = texelFormat{gl.RG32I, gl.RG_INTEGER, gl.INT, 8}
)

// sheet is an array texture that is used as one long column of rows, so that no
// limit on a texture's side bounds it. It grows downward until its one layer is
// square, and then by layers; no texel ever moves.
type sheet struct {
	unit   unit
	format texelFormat
	name   uint32
	rows   int
}

func (d *device) sheetSide() int { return 1 << d.sheetBits }

func (s *sheet) bind() { s.unit.bind(s.name) }

func (s *sheet) bytes(d *device) int { return s.rows * d.sheetSide() * s.format.bytes }

// grow makes room for at least the given number of rows.
func (s *sheet) grow(d *device, rows int) bool {
	side := d.sheetSide()
	height, layers := min(rows, side), ceilDiv(rows, side)
	if layers > d.layers {
		d.fail(fmt.Errorf("opengl: a frame that needs %d textures of %dx%[2]d is %w of %d", layers, side, render.ErrLimit, d.layers))
		return false
	}
	old := *s
	defer old.release()
	s.name, s.rows = s.unit.newTexture(), height*layers
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, s.format.internal, int32(side), int32(height), int32(layers), 0, s.format.layout, s.format.scalar, nil)
	if !d.allocated(s.bytes(d)) {
		return false
	}
	reader := create(gl.GenFramebuffers)
	defer destroy(gl.DeleteFramebuffers, reader)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, reader)
	for layer := range int32(ceilDiv(old.rows, side)) {
		gl.FramebufferTextureLayer(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, old.name, 0, layer)
		gl.CopyTexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, layer, 0, 0, int32(side), int32(min(old.rows, side)))
	}
	return true
}

// write sends texels in order, from the given one on, and returns their size in bytes.
func (s *sheet) write(d *device, at int, data []byte) int {
	s.bind()
	for side, rest := d.sheetSide(), data; len(rest) > 0; {
		x, row, texels := at%side, at/side, len(rest)/s.format.bytes
		width, height := min(texels, side-x), 1
		if width == side {
			height = min(texels/side, side-row%side)
		}
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(x), int32(row%side), int32(row/side), int32(width), int32(height), 1,
			s.format.layout, s.format.scalar, unsafe.Pointer(&rest[0]))
		at, rest = at+width*height, rest[width*height*s.format.bytes:]
	}
	return len(data)
}

func (s *sheet) release() { destroy(gl.DeleteTextures, s.name) }
