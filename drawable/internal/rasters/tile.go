// Package rasters paints paths into images, and keeps those while frames show them.
//
// A path's own (0, 0) is rounded to a quarter of a pixel, so its pixels depend only on its figure,
// its matrix and one of sixteen phases. Moving it shows the same image somewhere else. A large path
// is cut into tiles, of which only those in sight are painted, and of those only the blocks with an edge.
// A stroke with no fill is painted by blocks from a smaller size on.
package rasters

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/vector"
	"github.com/multiplane2d/multiplane/render"
)

const (
	// TileSide is the most pixels across a tile.
	TileSide = coverage.SurveySide
	// MaxJoinedSide is the most pixels across a path whose tiles are joined into one.
	MaxJoinedSide = 4096
	// steps is the number of places that a path can take within a pixel, along each axis.
	steps  = 4
	phases = steps * steps
	// lastStep is the most that a phase moves a path.
	lastStep = float64(steps-1) / steps
)

// Layout is where a path's tiles lie on the screen.
type Layout struct {
	matrix geom.Matrix
	phase  int
	origin geom.Vec  // the pixel of the screen that the path's own (0, 0) is in
	box    geom.Area // the whole pixels that it may touch in any phase, counted from origin
	joined bool

	// Columns and Rows are the tiles that reach the wanted pixels.
	Columns, Rows Range
}

// Range is the whole numbers from First up to End. Those of a huge path do not fit an int.
type Range struct{ First, End int64 }

// farthest is the most pixels from the screen at which positions are still exact to a sub-pixel.
const farthest = 1 << 42

// Set lays out a path that has the given bounds in its own space. It reports whether it reaches
// the wanted pixels, and whether it does not because it is too large to be placed exactly.
func (l *Layout) Set(own *geom.Space, bounds geom.Area, wanted image.Rectangle) (reaches, overflows bool) {
	corners := bounds.Corners()
	for i, c := range corners {
		corners[i] = own.M.Apply(c)
	}
	box := geom.Around(&corners)
	at := own.ToScreen(geom.Vec{}).Scaled(steps).Rounded().Scaled(1.0 / steps)
	if box.Moved(at).Intersect(geom.AreaOf(wanted)).Empty() {
		return false, false
	}
	if !(math.Abs(at.X)+math.Abs(at.Y)+box.Extent() < farthest) {
		return false, true
	}

	l.matrix, l.box, l.joined = own.M, wholePixels(box), false
	l.origin = geom.V(math.Floor(at.X), math.Floor(at.Y))
	phase := at.Minus(l.origin).Scaled(steps)
	l.phase = int(phase.Y)*steps + int(phase.X)
	if l.whole() {
		l.Columns, l.Rows = Range{0, 1}, Range{0, 1}
		return true, false
	}
	seen := geom.AreaOf(wanted).Moved(l.origin.Scaled(-1)).Intersect(l.box).Moved(l.box.Min().Scaled(-1))
	l.Columns, l.Rows = tilesBetween(seen.X0, seen.X1), tilesBetween(seen.Y0, seen.Y1)
	return true, false
}

// Join makes all of the path one tile, wherever the screen ends. It reports false if that is too large.
func (l *Layout) Join() bool {
	l.joined = true
	l.Columns, l.Rows = Range{0, 1}, Range{0, 1}
	return max(l.box.X1-l.box.X0, l.box.Y1-l.box.Y0) <= MaxJoinedSide
}

func wholePixels(a geom.Area) geom.Area {
	return geom.Area{X0: math.Floor(a.X0), Y0: math.Floor(a.Y0), X1: math.Ceil(a.X1 + lastStep), Y1: math.Ceil(a.Y1 + lastStep)}
}

func tilesBetween(from, to float64) Range {
	return Range{int64(from) / TileSide, (int64(to) + TileSide - 1) / TileSide}
}

// MostTilesIn returns how many columns and rows of tiles can reach a rectangle of the given size, wherever it is.
func (l *Layout) MostTilesIn(size image.Point) (across, down int64) {
	if l.joined || l.whole() {
		return 1, 1
	}
	const partTiles = 2
	own := l.box.Size()
	return min(tilesBetween(0, own.X).End, int64(size.X/TileSide+partTiles)), min(tilesBetween(0, own.Y).End, int64(size.Y/TileSide+partTiles))
}

// oversized reports whether the path is one tile of more than the usual size.
func (l *Layout) oversized() bool { return l.joined && !l.whole() }

// whole reports whether the path fits in a tile of the usual size.
func (l *Layout) whole() bool { return l.box.X1-l.box.X0 <= TileSide && l.box.Y1-l.box.Y0 <= TileSide }

// Request asks for one tile of a path.
type Request struct {
	Figure *vector.Figure
	// Digest is the same only for figures that are painted alike.
	Digest      Digest
	Layout      *Layout
	Column, Row int64
	// Textured asks for the figure's own colours, in an image even if they are all the same.
	// Otherwise a figure of one colour is painted white.
	Textured bool
}

// A stroke leaves most of its box clear. Finding those parts pays if the box has more pixels than this.
const smallStrokePixels = 96 * 96

// surveyed reports whether the tile, unless it has a sheet, is painted only in its blocks that need it.
func (q *Request) surveyed() bool {
	l, size := q.Layout, q.Layout.box.Size()
	return !l.joined && (!l.whole() || q.Figure.Fill.Kind == vector.NoInk && size.X*size.Y > smallStrokePixels)
}

// Digest is a hash that is long enough to stand for what was hashed.
type Digest [2]uint64

// Tile is the pixels of one part of a path.
type Tile struct {
	// Bounds is where it lies on the screen. It is empty if the figure does not reach the tile.
	Bounds image.Rectangle
	// The pixels that had to be painted begin at this row of an image.
	image uint32
	top   int
	// survey is nil if all of them had to be.
	survey *vector.Survey
}

// Piece is a rectangle of the screen. Its pixels are the part Src of an image or, if Solid is set, all of one Color.
type Piece struct {
	Bounds image.Rectangle
	Image  uint32
	Src    render.Box
	Solid  bool
	Color  render.Pixel
}

// EachPiece visits pieces that together are the tile. It must be called before the next tile is asked for.
func (t *Tile) EachPiece(visit func(Piece)) {
	size, top := t.Bounds.Size(), t.top
	painted := func(r image.Rectangle) {
		src := render.Box{Y0: uint16(top), X1: uint16(r.Dx()), Y1: uint16(top + r.Dy())}
		visit(Piece{Bounds: r.Add(t.Bounds.Min), Image: t.image, Src: src})
		top += r.Dy()
	}
	if t.survey == nil {
		painted(image.Rectangle{Max: size})
		return
	}
	t.survey.Painted.EachRun(size, false, painted)
	t.survey.EachSolid(size, func(r image.Rectangle, color render.Pixel) {
		visit(Piece{Bounds: r.Add(t.Bounds.Min), Solid: true, Color: color})
	})
}

// area returns the pixels of a tile that its figure may touch, counted from the layout's origin.
func (q *Request) area() geom.Area {
	l := q.Layout
	corner := l.box.Min().Plus(geom.V(float64(q.Column*TileSide), float64(q.Row*TileSide)))
	cell := geom.Sized(geom.V(TileSide, TileSide)).Moved(corner)
	if l.joined {
		cell = l.box
	}
	a := wholePixels(q.Figure.Bounds(l.matrix)).Intersect(cell).Intersect(l.box)
	if a.Empty() {
		return geom.Area{}
	}
	return a
}

func sizeOf(a geom.Area) image.Point { return image.Pt(int(a.X1-a.X0), int(a.Y1-a.Y0)) }

func (l *Layout) onScreen(a geom.Area) image.Rectangle {
	if a.Empty() {
		return image.Rectangle{}
	}
	corner := image.Pt(int(a.X0+l.origin.X), int(a.Y0+l.origin.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(sizeOf(a))}
}

// setCanvas makes c one for an area of a tile, in a phase. It has no pixels yet.
func (q *Request) setCanvas(c *vector.Canvas, a geom.Area, phase int) {
	_, oneColor := q.Figure.OnlyColor()
	shift := geom.V(float64(phase%steps), float64(phase/steps)).Scaled(1.0 / steps)
	c.Size, c.Matrix, c.Origin = sizeOf(a), q.Layout.matrix, shift.Minus(a.Min())
	c.White = oneColor && !q.Textured
}

// Scratch paints tiles for those who only look at them, and keeps none.
type Scratch struct {
	painter vector.Painter
	pix     []render.Pixel
}

// Paint returns a tile with no image, and its pixels, which last until the next call.
// Their stride is their number over the tile's height.
func (s *Scratch) Paint(q *Request) (Tile, []render.Pixel) {
	a := q.area()
	size := sizeOf(a)
	s.pix = grow.Exactly(s.pix, coverage.Padded(size.X)*size.Y)
	if !a.Empty() {
		canvas := vector.Canvas{Pix: s.pix, Stride: coverage.Padded(size.X)}
		q.setCanvas(&canvas, a, q.Layout.phase)
		s.painter.Paint(&canvas, q.Figure)
	}
	return Tile{Bounds: q.Layout.onScreen(a)}, s.pix
}
