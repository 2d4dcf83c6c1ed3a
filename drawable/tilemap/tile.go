package tilemap

import (
	"image"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// Tileset is a set of tiles.
type Tileset struct {
	Name, Class string
	Properties  Properties
	// Tiles has them by their ID. In a collection of images, some may be nil.
	Tiles []*Tile
}

// Tile is one tile of a tileset.
type Tile struct {
	// Cell is what a cell holds to show the tile as it is.
	Cell    Cell
	Tileset *Tileset
	// ID is its number in the tileset, as the editor shows it.
	ID         int
	Class      string
	Properties Properties
	// Shapes is its collision shapes, measured from its top left corner.
	Shapes    []*Object
	Animation []Frame

	// Rect is the part of the Picture that it shows.
	Picture *Picture
	Rect    image.Rectangle
	// A tile stands on the bottom left corner of its cell, and is then moved by its offset.
	OffsetX, OffsetY float64
	Opacity          drawable.Factor
	// FillCell draws it at its cell's size. KeepAspect keeps its shape when it is resized.
	FillCell, KeepAspect bool
}

// Frame is one step of a tile's animation.
type Frame struct {
	Tile     *Tile
	Duration time.Duration
}

// frameAt returns the tile that t shows at a time.
func (t *Tile) frameAt(now time.Duration) *Tile {
	if len(t.Animation) == 0 {
		return t
	}
	var loop time.Duration
	for _, f := range t.Animation {
		loop += f.Duration
	}
	if loop > 0 {
		now = (now%loop + loop) % loop
		for _, f := range t.Animation {
			if now < f.Duration {
				return f.Tile
			}
			now -= f.Duration
		}
	}
	return t.Animation[0].Tile
}

// box is a rectangle, measured from some point.
type box struct{ x, y, width, height float64 }

// transposed returns where b lies once the outer box that it is in, of the given size, has been
// turned about its middle and stood on the same bottom left corner again.
func (b box) transposed(width, height float64) box {
	shift, turn := float64((height-width)/2), float64((b.width-b.height)/2)
	return box{b.x + turn + shift, b.y - turn + shift, b.height, b.width}
}

// within returns where the tile lies when it is drawn in a box of the given size.
func (t *Tile) within(width, height float64) box {
	ownWidth, ownHeight := float64(t.Rect.Dx()), float64(t.Rect.Dy())
	b := box{width: width, height: height}
	if t.KeepAspect {
		b.width, b.height = min(width, height*ownWidth/ownHeight), min(height, width*ownHeight/ownWidth)
	}
	b.x = float64((width-b.width)/2) + t.OffsetX*b.width/ownWidth
	b.y = float64((height-b.height)/2) + t.OffsetY*b.height/ownHeight
	return b
}

// Cell is an index into [Map.Tiles], and any of the flags below. The zero Cell is empty.
// In a Tiled map it is the same number as the file has.
type Cell uint32

// The flags of a [Cell].
const (
	FlipX Cell = 1 << 31
	FlipY Cell = 1 << 30
	// Transpose swaps x and y before the flips. On a hexagonal grid it turns the tile by 60 degrees after them.
	Transpose Cell = 1 << 29
	// Turn120 turns a tile on a hexagonal grid by 120 degrees.
	Turn120 Cell = 1 << 28
)

const (
	indexBits    = 28
	orientations = 1 << (32 - indexBits)
)

// Index returns the cell without its flags.
func (c Cell) Index() int { return int(c % (1 << indexBits)) }

// orientation returns its flags as a number below orientations.
func (c Cell) orientation() int { return int(c >> indexBits) }

func (c Cell) flip() (flip drawable.Flip) {
	if c&FlipX != 0 {
		flip |= drawable.FlipX
	}
	if c&FlipY != 0 {
		flip |= drawable.FlipY
	}
	return flip
}
