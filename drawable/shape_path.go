package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/vector"
)

// Limits of one path. Errors about them match [render.ErrLimit].
const (
	// MaxPathSegments is the most moves, lines and curves in an outline, 2^18. An arc is a curve for each 45 degrees.
	MaxPathSegments = vector.MaxSegments
	// MaxPathDashes is the most dashes and gaps along a stroke.
	MaxPathDashes = 1 << 20
	// MaxPathList is the most stops in a gradient, and the most lengths in a pattern of dashes.
	MaxPathList = 256
)

// Path is an outline that is filled, stroked or both. Its edges are anti-aliased by the area that
// they cover of each pixel, and stay sharp at any zoom. Hit tests find only its ink.
//
// Like a [Line] it has no size, so its origin is its own (0, 0).
//
// Its fill and stroke fade and blend as one picture, and gradients mix premultiplied colours. A
// material sees all of it as one image, which is its upright box in pixels of the screen. For a pattern
// that turns with the path, shade a [Rect] in a group that the path clips.
//
// A path is painted into an image, which paths of the same geometry, scale and angle share even if
// their single colours differ. It is painted again, and on OpenGL uploaded again, when one of those
// changes, or when it moves by a fraction of a pixel. Of a path over 256 pixels across only the tiles
// in sight are painted. In those, and in a path with no fill whose box has over 96x96 pixels, only the
// parts that have an edge or a gradient are. The images take 4 bytes for each painted pixel, and about
// two and a half times that for a few seconds after many have changed.
//
// To spare that painting, a path of up to 256 pixels across that moves by fractions is kept for all of
// 16 places within a pixel. Such images take at most 160 MB in all. Past the first 32 MB, they go only to
// paths whose box has up to 64x64 pixels, and to those that several drawables share.
//
// Beside the limits that have constants, it is a fault for a path to be over 2^42 pixels across on the
// screen, or 4,096 with a material, and for the different paths of a frame to have over 2^28 pixels.
// Once the curves in one tile have become 2,097,152 lines, further ones are drawn straight.
type Path struct {
	Contours Contours
	// Fill paints the inside. If it is nil, the path has no fill.
	Fill Paint
	Rule FillRule

	// Stroke paints a band along the outline, over the fill. If it is nil, the path has no stroke.
	Stroke Paint
	Width  Factor // in the drawable's own pixels, so the default is one
	Cap    Cap
	Join   Join
	// MiterLimit is the longest that a mitre may be, in widths, before it is bevelled. 0 means 4.
	MiterLimit float64
	// Dash is the lengths of dashes and gaps in turn, and DashOffset how far into them each contour starts.
	Dash       []float64
	DashOffset float64

	// HardEdges draws just the pixels whose centres are inside, for pixel art.
	HardEdges bool
}

func (Path) isShape() {}

// FillRule says which points are inside an outline that crosses or holds itself.
type FillRule uint8

// With NonZero a point is inside if the outline winds round it, and with EvenOdd if it does so
// an odd number of times.
const (
	NonZero FillRule = iota
	EvenOdd
)

// Cap is how a stroke or a dash ends.
type Cap uint8

// ButtCap stops at the end point. RoundCap and SquareCap reach half the width beyond it.
const (
	ButtCap   = Cap(vector.ButtCap)
	RoundCap  = Cap(vector.RoundCap)
	SquareCap = Cap(vector.SquareCap)
)

// Join is how a stroke turns a corner.
type Join uint8

// MiterJoin comes to a point, RoundJoin is an arc, and BevelJoin cuts the point off.
const (
	MiterJoin = Join(vector.MiterJoin)
	RoundJoin = Join(vector.RoundJoin)
	BevelJoin = Join(vector.BevelJoin)
)

// Paint is what a path is filled or stroked with: a [Color], a [LinearGradient] or a [RadialGradient].
type Paint interface{ isPaint() }

func (Color) isPaint()          {}
func (LinearGradient) isPaint() {}
func (RadialGradient) isPaint() {}

// LinearGradient changes colour from one point of the drawable's own space to another.
// Beyond its first and last stops it keeps their colours.
type LinearGradient struct {
	X0, Y0, X1, Y1 float64
	Stops          []Stop
}

// RadialGradient changes colour from a point of the drawable's own space out to a circle round it.
type RadialGradient struct {
	X, Y, Radius float64
	Stops        []Stop
}

// Stop is a gradient's colour at a fraction of its length. A gradient needs at least one, and
// they must ascend from 0 to 1. Two at the same place make a sudden change.
type Stop struct {
	At    float64
	Color Color
}

// defaultMiterLimit is that of SVG.
const defaultMiterLimit = 4

// pathOf returns a copy of the path that a figure was made from.
func pathOf(f *vector.Figure) Path {
	p := Path{
		Fill: paintOf(&f.Fill), Stroke: paintOf(&f.Stroke), HardEdges: f.Hard,
		Width: Times(f.Pen.Width), Cap: Cap(f.Pen.Cap), Join: Join(f.Pen.Join), DashOffset: f.Pen.DashOffset,
	}
	p.Contours.segments.Append(&f.Outline)
	if len(f.Dash) > 0 {
		p.Dash = slices.Clone(f.Dash)
	}
	if f.EvenOdd {
		p.Rule = EvenOdd
	}
	if f.Pen.MiterLimit != defaultMiterLimit {
		p.MiterLimit = f.Pen.MiterLimit
	}
	return p
}

func paintOf(ink *vector.Ink) Paint {
	var stops []Stop
	for _, s := range ink.Stops {
		stops = append(stops, Stop{s.At, ColorOf(s.Color)})
	}
	switch ink.Kind {
	case vector.SolidInk:
		return ColorOf(ink.Color)
	case vector.LinearInk:
		return LinearGradient{ink.From.X, ink.From.Y, ink.To.X, ink.To.Y, stops}
	case vector.RadialInk:
		return RadialGradient{ink.From.X, ink.From.Y, ink.Radius, stops}
	default:
		return nil
	}
}
