// Package batch turns frames into uploads and draw calls. It decides what the GPU keeps,
// what is sent to it and what is drawn together, and has a [Driver] carry that out. It makes
// no GL call itself, so it is the same for every kind of context and is tested with none.
//
// Quads, their order and their clips lie in textures, and a draw call names a run of boxes
// in them. Targets are drawn side by side on one surface, all that do not depend on each
// other at once, and one more call copies them into the atlas.
package batch

import (
	"image"

	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// Driver is a graphics context. Its calls take effect in order.
type Driver interface {
	// NewTexture returns a texture with undefined contents. One of the format Surface has one layer.
	NewTexture(format Format, size image.Point, layers int) (Texture, error)
	DeleteTexture(t Texture)
	// Upload makes the writes, and keeps none of their data.
	Upload(writes []Write)
	// Copy copies part of a layer to that layer of another texture of the same format, moved by shift.
	Copy(to, from Texture, layer int, part image.Rectangle, shift image.Point)
	// Bind gives the programs a texture to read.
	Bind(slot shaders.Slot, t Texture)

	// SetCanvas says where the calls below draw.
	SetCanvas(c Canvas) error
	Clear(color render.Pixel)
	Draw(c Call) error
	// RunCommand calls the application's code with a viewport and a scissor box, in the
	// canvas's pixels.
	RunCommand(command render.Command, bounds, viewport, scissor image.Rectangle)
}

// Texture names a driver's texture. The zero Texture is none.
type Texture int

// Format is the kind of a texture's texels.
type Format uint8

// The formats.
const (
	Pixels  Format = iota // a render.Pixel
	Words                 // one int32
	Pairs                 // two
	Records               // four
	Surface               // a render.Pixel, in a texture that is not an array and takes no writes
)

// Bytes returns the size of a texel.
func (f Format) Bytes() int {
	return [...]int{Pixels: 4, Words: 4, Pairs: 8, Records: 16, Surface: 4}[f]
}

// Write replaces a rectangle of a texture. Data has its rows with no gaps.
type Write struct {
	Texture Texture
	Layer   int
	Rect    image.Rectangle
	Data    []byte
}

// Canvas is a layer of a texture to draw on. Its row 0 is the top row of the picture.
type Canvas struct {
	Texture Texture
	Layer   int
	// Origin is where the first pixel lies among the boxes that are drawn.
	Origin image.Point
	// Clip is the pixels of the texture that may change.
	Clip image.Rectangle
	// Depth asks for a depth buffer, which a Surface can have. It then keeps it.
	Depth bool
}

// Call is one draw call.
type Call struct {
	Program  shaders.Program
	Shader   *render.Shader // a user's, or nil
	Blending Blending
	Mask     Mask
	// First and Boxes are a run of the Rects for Fill, Store and Load, and otherwise of the Order.
	First, Boxes int
	// FirstCore is the place in the Order from which each quad lies in front of the one before.
	FirstCore int
}

// Mask is what a call does with the depth buffer.
type Mask uint8

// The uses of the mask.
const (
	NoMask    Mask = iota
	SetMask        // makes the mask the pixels that the call draws
	CutMask        // makes it all pixels but those that the call hides, and paints none
	UnderMask      // draws only inside the mask
)

// Limits are what a driver can do.
type Limits struct {
	TextureSide, Layers int
	Boxes               int // in one call
	// Writes is the most separate stretches of one texture that are worth sending, to spare
	// the bytes between them.
	Writes int
}

// Layout returns the size of a full layer. The width makes the smallest textures small,
// and the height keeps the atlases of most games in one layer, of up to 64 MiB.
func (l Limits) Layout() shaders.Layout {
	const widest, tallest = 2048, 8192
	side := ceilPowerOfTwo(l.TextureSide+1) / 2
	return shaders.Layout{Width: min(side, widest), Height: min(side, tallest)}
}
