package tilemap

import (
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/text"
)

// Shape is the kind of an [Object].
type Shape uint8

// The shapes. Only tiles and texts are drawn.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Marker // a single point
	Polygon
	Polyline
	TileShape
	TextShape
)

// Point is a position in pixels.
type Point struct{ X, Y float64 }

// Object is an object of Tiled, an entity of LDtk, or one of a tile's collision shapes.
type Object struct {
	// Key is what other objects' properties call it by: Tiled's number, or LDtk's IID.
	Key string
	// An entity has its identifier as both Name and Class.
	Name, Class string
	Tags        []string
	Properties  Properties
	// ID is the drawable of a tile or a text, once the map is shown.
	ID drawable.ID

	Shape Shape
	// X and Y are in its layer's space, as they lie on the screen. So on an isometric map they
	// are not the file's, and a rectangle is a polygon.
	X, Y, Width, Height float64
	// OriginX and OriginY say, as fractions of its size, which point of it lies at X, Y.
	OriginX, OriginY float64
	// Rotation turns it about X, Y, in degrees clockwise.
	Rotation float64
	// Points is the corners of a polygon or a polyline, measured from X, Y.
	Points []Point
	// Cell is the tile of a TileShape, or the one that LDtk's editor shows for an entity.
	Cell    Cell
	Text    *Text
	Hidden  bool
	Opacity drawable.Factor
	// ExportZ takes the place of Y in the order of a layer that is shown as it is exported.
	ExportZ float64
}

// Text is what a text object reads, and how it is set in the object's box.
type Text struct {
	String string
	Style  text.Style
	// Down is 0 for text at the top of its box, 0.5 for the middle and 1 for the bottom.
	Down float64
}

// Properties is Tiled's custom properties or LDtk's fields, by name. A name that is
// missing gives the zero Value, so p["speed"].Number is always safe. Objects may share
// theirs with their tile or their template, so change only a copy.
type Properties map[string]Value

// Value is one property. The fields that do not suit its Type are zero.
type Value struct {
	// Type is the editor's name for it, such as "int", "Array<Point>" or the name of a class.
	Type string
	// String is a text, a file's path, an enum's value, or the [Object.Key] of an object.
	String string
	Number float64
	Bool   bool
	Color  color.NRGBA
	List   []Value
	// Members is those of a class, or of one of LDtk's points, tiles and references.
	Members Properties
}

// Int returns Number without its fraction.
func (v Value) Int() int { return int(v.Number) }
