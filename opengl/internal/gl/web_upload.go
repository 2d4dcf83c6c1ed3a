//go:build js

package gl

import (
	"image"
	"syscall/js"
)

// staging is an ArrayBuffer, as each kind of array that WebGL asks for.
type staging struct {
	bytes, words js.Value
	size         int
}

// largestKeptStaging is the most memory that staging holds between calls.
const largestKeptStaging = 32 << 20

func (s *staging) reserve(size int) {
	if size <= s.size {
		return
	}
	const step = 1 << 16
	s.size = (size + size/4 + step) / step * step
	s.bytes = js.Global().Get("Uint8Array").New(s.size)
	s.words = js.Global().Get("Int32Array").New(s.bytes.Get("buffer"))
}

func (s *staging) trim() {
	if s.size > largestKeptStaging {
		*s = staging{}
	}
}

// Upload makes the writes. It binds their textures to the active unit. A browser takes its own copy
// of the data, and never waits for the GPU to finish with a texture.
func (c *Context) Upload(writes []Write) {
	var bound Object
	for i := range writes {
		w := &writes[i]
		if w.Texture != bound {
			c.BindTexture(TEXTURE_2D_ARRAY, w.Texture)
			bound = w.Texture
		}
		c.staging.reserve(len(w.Data))
		js.CopyBytesToJS(c.staging.bytes, w.Data)
		array := c.staging.words
		if w.Format.Scalar == UNSIGNED_BYTE {
			array = c.staging.bytes
		}
		c.call("texSubImage3D", TEXTURE_2D_ARRAY, 0, w.Rect.Min.X, w.Rect.Min.Y, w.Layer, w.Rect.Dx(), w.Rect.Dy(), 1,
			w.Format.Layout, w.Format.Scalar, array, 0)
	}
	c.staging.trim()
}

// ReadPixels copies part of the bound framebuffer to rows that begin stride bytes apart.
func (c *Context) ReadPixels(part image.Rectangle, pix []byte, stride int) {
	row := 4 * part.Dx()
	size := row * part.Dy()
	c.staging.reserve(size)
	defer c.staging.trim()
	c.call("readPixels", part.Min.X, part.Min.Y, part.Dx(), part.Dy(), RGBA, UNSIGNED_BYTE, c.staging.bytes)
	if stride == row {
		js.CopyBytesToGo(pix[:size], c.staging.bytes)
		return
	}
	packed := make([]byte, size)
	js.CopyBytesToGo(packed, c.staging.bytes)
	for y := range part.Dy() {
		copy(pix[y*stride:], packed[y*row:][:row])
	}
}
