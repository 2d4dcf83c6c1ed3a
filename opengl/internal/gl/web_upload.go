//go:build js

package gl

import (
	"image"
	"slices"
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
		c.uploadInBands(w)
	}
}

// bandBytes is how much is staged at once. So little stays in the processor's cache until the browser
// has copied it again. The turned workload of cmd/peerbench/web shows the gain.
const bandBytes = 256 << 10

func (c *Context) uploadInBands(w *Write) {
	rowBytes := len(w.Data) / w.Rect.Dy()
	y := w.Rect.Min.Y
	for band := range slices.Chunk(w.Data, max(bandBytes/rowBytes, 1)*rowBytes) {
		c.staging.reserve(len(band))
		js.CopyBytesToJS(c.staging.bytes, band)
		array := c.staging.words
		if w.Format.Scalar == UNSIGNED_BYTE {
			array = c.staging.bytes
		}
		rows := len(band) / rowBytes
		c.call("texSubImage3D", TEXTURE_2D_ARRAY, 0, w.Rect.Min.X, y, w.Layer, w.Rect.Dx(), rows, 1, w.Format.Layout, w.Format.Scalar, array, 0)
		y += rows
	}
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
