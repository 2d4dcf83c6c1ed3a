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

func (s *sheet) rowBytes(d *device) int { return s.format.bytes << d.sheetBits }

func (s *sheet) bytes(d *device) int { return s.rows * s.rowBytes(d) }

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

func (s *sheet) reserve(d *device, size int) bool {
	rows := max(ceilDiv(size, s.rowBytes(d)), 1)
	return rows <= s.rows || s.grow(d, max(rows, min(rows+rows/2, d.layers*d.sheetSide())))
}

func (s *sheet) write(d *device, at int, data []byte) {
	s.bind()
	for side := d.sheetSide(); len(data) > 0; {
		texel := at / s.format.bytes
		x, row := texel%side, texel/side
		n := min(side-x, len(data)/s.format.bytes)
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, int32(x), int32(row%side), int32(row/side), int32(n), 1, 1,
			s.format.layout, s.format.scalar, unsafe.Pointer(&data[0]))
		at, data = at+n*s.format.bytes, data[n*s.format.bytes:]
	}
}

func (s *sheet) release() { destroy(gl.DeleteTextures, s.name) }

// pair is one texel of a table.
type pair [2]int32

func pairOf(b render.Box) pair {
	return pair{int32(b.X0) | int32(b.Y0)<<16, int32(b.X1) | int32(b.Y1)<<16}
}

// table is a list that shaders look things up in.
type table struct {
	list   []pair
	sheet  sheet
	mirror mirror
}

func newTable(u unit) table { return table{sheet: sheet{unit: u, format: pairFormat}} }

func (t *table) send(d *device) int { return t.mirror.send(d, &t.sheet, bytesOf(t.list)) }
