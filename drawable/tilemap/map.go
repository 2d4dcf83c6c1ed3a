// Package tilemap is a level as a map editor made it: layers of tiles, objects and images, with
// their properties. Packages tiled and ldtk read the editors' files into a [Map].
//
// A Map is plain data until [Map.Show] adds it to a system, where each layer becomes one
// top-level group. It then needs the system to itself during each call.
package tilemap

import (
	"image"
	"image/color"
	"iter"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Limits of one map. Errors about them match [render.ErrLimit].
const (
	MaxFileBytes = 1 << 28 // the text of all its files
	MaxCells     = 1 << 26 // in all its layers, but for empty chunks
	MaxTiles     = 1 << 22 // the highest number that a tile may have
	MaxPixels    = 1 << 28 // in all its images
	MaxLayers    = 1 << 12
	MaxObjects   = 1 << 20
	// MaxDetails counts the points, properties and bytes of text of all its objects, with what they have from templates.
	MaxDetails = 1 << 23
)

// Map is a Tiled map or an LDtk level. All lengths are in pixels.
type Map struct {
	Name, Class string
	// X and Y are its place in an LDtk world, and Depth its floor there.
	X, Y, Depth int
	// Bounds is the part of the map that its editor exports as a picture.
	Bounds image.Rectangle
	// Background is for the game's Screen. An LDtk level also has it as its lowest layer.
	Background color.NRGBA
	// Layers lists them from the bottom. A group comes before the layers in it.
	Layers     []*Layer
	Tilesets   []*Tileset
	Properties Properties
	// Tiles is what a [Cell] is an index into. Numbers that no tile has, such as 0, are nil.
	Tiles []*Tile
	// Files lists those that the map was read from, as their file system spells them.
	Files []string
	// Warnings names what the files ask for and the map does not show, a line each.
	Warnings []string

	shown *showing
}

// Layer returns the lowest layer of that name, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.Layers {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// Objects yields the objects of all layers, from the bottom.
func (m *Map) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, l := range m.Layers {
			for _, o := range l.Objects {
				if !yield(o) {
					return
				}
			}
		}
	}
}

// Tile returns the tile that a cell holds, or nil if it is empty.
func (m *Map) Tile(c Cell) *Tile {
	if c.Index() >= len(m.Tiles) {
		return nil
	}
	return m.Tiles[c.Index()]
}

// LayerKind says which of a [Layer]'s fields are in use.
type LayerKind uint8

// The kinds of layer. LDtk's auto and IntGrid layers are tile layers, and its entities are objects.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

// Layer is one layer of a map. Its position, colour, opacity and parallax include those of its groups.
type Layer struct {
	Name, Class string
	Kind        LayerKind
	Group       *Layer // the one that holds it, or nil
	Properties  Properties
	// ID is the top-level group that shows the layer, once the map is shown. A game may add its
	// own drawables to it. A group layer has none.
	ID drawable.ID

	// X and Y are where the layer's own (0, 0) lies in the map.
	X, Y float64
	// Hidden is its own setting. It is also hidden by a hidden group. See [Layer.SetHidden].
	Hidden   bool
	Opacity  drawable.Factor
	Color    drawable.Color
	Blend    render.Blend
	Parallax Parallax
	// Clip is in the layer's own space.
	Clip drawable.Clip

	// Grid is where the cells of a tile layer lie, and GridX the left of cell (0, 0).
	Grid  drawable.Grid
	GridX float64
	// Hexagonal changes what a cell's [Transpose] means.
	Hexagonal bool
	// Columns and Rows are its size in cells. Those of an infinite map are 0.
	Columns, Rows int
	// Planes holds its tiles. There are several if tiles are stacked, the lowest first.
	Planes []*Plane
	// Values is the rows of an LDtk IntGrid, and ValueNames the names that it gives to them.
	Values     []int
	ValueNames map[int]string

	Objects []*Object
	// ByY draws objects that are lower on the screen later. Otherwise they are drawn as listed.
	ByY bool

	Backdrop Backdrop

	shown *shownLayer
}

// Parallax is how fast a layer follows the camera.
type Parallax struct {
	X, Y drawable.Factor
	// OriginX and OriginY are the point of the map at which a camera sees the layer in its own place.
	OriginX, OriginY float64
	// Scale shrinks a distant layer of LDtk.
	Scale drawable.Factor
}

// Backdrop is what an image layer shows, with its top left corner at the layer's (0, 0).
type Backdrop struct {
	// With no Picture it is a rectangle of the layer's Color.
	Picture *Picture
	// Width and Height are the size that it is drawn at.
	Width, Height    float64
	RepeatX, RepeatY bool
}

// Value returns an IntGrid's value in a cell, which is 0 where there is none.
func (l *Layer) Value(column, row int) int {
	if column < 0 || column >= l.Columns || row < 0 || row >= len(l.Values)/l.Columns {
		return 0
	}
	return l.Values[row*l.Columns+column]
}

// CellAt returns the cell of a tile layer that holds a point of the map. It ignores parallax.
func (l *Layer) CellAt(x, y float64) (column, row int) {
	return l.Grid.CellAt(x-l.X-l.GridX, y-l.Y)
}

// Middle returns the point of the map in the middle of a tile layer's cell.
func (l *Layer) Middle(column, row int) (x, y float64) {
	x, y = l.Grid.Corner(column, row)
	return l.X + l.GridX + x + float64(l.Grid.CellWidth/2), l.Y + y + float64(l.Grid.CellHeight/2)
}

// At returns the topmost tile in a cell, or 0 if it is empty.
func (l *Layer) At(column, row int) Cell {
	for i := len(l.Planes) - 1; i >= 0; i-- {
		if c := l.Planes[i].At(column, row); c != 0 {
			return c
		}
	}
	return 0
}

// visible reports whether neither the layer nor a group round it is hidden.
func (l *Layer) visible() bool { return !l.Hidden && (l.Group == nil || l.Group.visible()) }
