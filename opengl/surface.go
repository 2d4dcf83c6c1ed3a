//go:build cgo

package opengl

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// surface is a texture that can be drawn on. Its row 0 is the picture's top row;
// only presenting turns it over.
type surface struct {
	size                 image.Point
	texture, framebuffer uint32
	depth                uint32 // made when damage is first masked
}

// fit makes s at least the given size. Its pixels are lost if it grows.
func (s *surface) fit(d *device, size image.Point) {
	if size.X <= s.size.X && size.Y <= s.size.Y || d.fault != nil {
		return
	}
	size = image.Pt(max(size.X, s.size.X), max(size.Y, s.size.Y))
	s.release()
	s.size, s.texture, s.framebuffer = size, pictureUnit.newTexture(), create(gl.GenFramebuffers)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	if d.allocated(s.bytes()) {
		gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, s.texture, 0)
	}
}

// fitLoosely is fit for sizes that creep upward. Nothing past a tile is ever needed.
func (s *surface) fitLoosely(d *device, size image.Point) {
	const step = 128
	s.fit(d, image.Pt(min(ceilDiv(size.X, step)*step, d.tileSide), min(ceilDiv(size.Y, step)*step, d.tileSide)))
}

func (s *surface) addDepth(d *device) {
	if s.depth != 0 || d.fault != nil {
		return
	}
	s.depth = create(gl.GenRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, s.depth)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, int32(s.size.X), int32(s.size.Y))
	if d.allocated(2 * s.size.X * s.size.Y) {
		gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, s.depth)
	}
}

func (s *surface) bytes() int {
	if s.depth != 0 {
		return 6 * s.size.X * s.size.Y
	}
	return 4 * s.size.X * s.size.Y
}

func (s *surface) release() {
	destroy(gl.DeleteFramebuffers, s.framebuffer)
	destroy(gl.DeleteTextures, s.texture)
	destroy(gl.DeleteRenderbuffers, s.depth)
	*s = surface{}
}

// eachTile cuts r into pieces that a surface can hold.
func (d *device) eachTile(r image.Rectangle, visit func(image.Rectangle)) {
	for y := r.Min.Y; y < r.Max.Y; y += d.tileSide {
		for x := r.Min.X; x < r.Max.X; x += d.tileSide {
			visit(image.Rect(x, y, x+d.tileSide, y+d.tileSide).Intersect(r))
		}
	}
}

// screen is the retained picture: one tile, unless it is over the texture limit.
type screen struct {
	bounds image.Rectangle
	tiles  []tile
	held   render.Retained
	drawn  image.Rectangle
}

// tile gets its surface when it is first drawn on.
type tile struct {
	bounds  image.Rectangle
	surface surface
}

func (s *screen) resize(d *device, bounds image.Rectangle) {
	s.release()
	s.bounds, s.tiles = bounds, s.tiles[:0]
	d.eachTile(bounds, func(r image.Rectangle) { s.tiles = append(s.tiles, tile{bounds: r}) })
}

func (s *screen) read(dst *image.RGBA) {
	// GL counts a row in pixels, so any other stride is read a row at a time.
	rows := 1
	if dst.Stride%4 == 0 {
		rows = dst.Rect.Dy()
		gl.PixelStorei(gl.PACK_ROW_LENGTH, int32(dst.Stride/4))
	}
	for _, t := range s.tiles {
		part := t.bounds.Intersect(dst.Rect)
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.surface.framebuffer)
		for y := part.Min.Y; y < part.Max.Y; y += rows {
			gl.ReadPixels(int32(part.Min.X-t.bounds.Min.X), int32(y-t.bounds.Min.Y), int32(part.Dx()), int32(min(rows, part.Dy())),
				gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&dst.Pix[dst.PixOffset(part.Min.X, y)]))
		}
	}
}

func (s *screen) release() {
	for i := range s.tiles {
		s.tiles[i].surface.release()
	}
}
