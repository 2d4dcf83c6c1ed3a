package gameobj

import (
	"cmp"
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// Look is how a thing's picture is shown. The zero Look shows it as it is.
type Look struct {
	// Anchor is the point of the picture that stands on the thing's position.
	Anchor Anchor
	// Offset moves the picture from there and leaves its depth alone, as a jump
	// does. It grows and shrinks with the picture.
	Offset image.Point
	// Scale multiplies the size, which is then rounded down to whole pixels. At 0
	// or below nothing shows.
	Scale drawable.Factor
	// Rotation is in degrees, clockwise, about Pivot, whose default is the middle.
	Rotation float64
	Pivot    Anchor
	// Flip mirrors the picture inside its own rectangle.
	Flip    drawable.Flip
	Filter  drawable.Filter
	Opacity drawable.Factor
	// Lighting, unless it is zero, takes the place of the room's.
	Lighting
	Blend  render.Blend
	Hidden bool
	// Passthrough makes hit tests ignore the thing.
	Passthrough bool
}

// Lighting is a tint or a light level. The zero Lighting changes nothing.
//
// A thing takes the first that applies of its own lighting, none if it has IgnoresLighting, the room's
// Ambient, and that of the region under its position or up to three pixels from it.
type Lighting struct {
	Tint drawable.Tint
	// Light darkens or brightens, from -100 to 100. A Tint takes its place.
	Light int8
}

// or returns l, or fallback if l changes nothing.
func (l Lighting) or(fallback Lighting) Lighting {
	if l.Tint.Amount == 0 && l.Light == 0 {
		return fallback
	}
	return l
}

// An Anchor is a point of a picture. The zero Anchor is the usual one for its
// use: an object stands on its bottom left corner, a character on the middle
// of its bottom edge, and all else hangs from its top left corner.
type Anchor struct {
	x, y float64
	set  bool
}

// AnchorAt returns the point at fractions of the width and height: (0, 0) is the
// top left and (1, 1) the bottom right.
func AnchorAt(x, y float64) Anchor { return Anchor{x, y, true} }

// Point returns the fractions, and false for the zero Anchor.
func (a Anchor) Point() (x, y float64, ok bool) { return a.x, a.y, a.set }

// Anchoring is what an [Anchor] is a fraction of.
//
// For a scaled width w, the left edge is at x - floor(w*anchor) between edges, and at x -
// round((w-1)*anchor) between pixels.
type Anchoring uint8

const (
	// BetweenEdges measures from edge to edge, as AGS 3 does: the last row of a
	// thing that stands on y is y-1.
	BetweenEdges Anchoring = iota
	// BetweenPixels measures from the first pixel to the last, as AGS 4 does: the
	// last row of a thing that stands on y is y.
	BetweenPixels
)

// before returns how many pixels of a side lie before the anchor.
func (a Anchoring) before(side, fraction float64) float64 {
	if a == BetweenPixels {
		return math.Round((side - 1) * fraction)
	}
	return math.Floor(side * fraction)
}

// Ties, from back to front.
const (
	tieWalkBehind int32 = iota
	tieObject
	tieCharacter
	tieWidget
	tieOverlay
)

// pose is what a thing's kind and surroundings add to its Look.
type pose struct {
	frame           Frame
	at              image.Point
	fraction        vec // of a pixel, from there
	z               float64
	tie             int32
	anchor          Anchor // if the Look has none
	anchoring       Anchoring
	zoom            int // percent
	unscaledOffsets bool
	lighting        Lighting // if the Look has none
}

func hide(sys *drawable.System, id drawable.ID) error {
	return sys.Set(id, drawable.Props{Hidden: true})
}

// sizeOf returns zero for the zero Image.
func sizeOf(sys *drawable.System, img drawable.Image) (image.Point, error) {
	if img == (drawable.Image{}) {
		return image.Point{}, nil
	}
	info, err := sys.ImageInfo(img)
	return image.Pt(info.Width, info.Height), err
}

// push shows the picture of a pose.
func (l *Look) push(sys *drawable.System, id drawable.ID, p *pose) error {
	if !l.shows() || p.frame.Image == (drawable.Image{}) {
		return hide(sys, id)
	}
	size, err := sizeOf(sys, p.frame.Image)
	if err != nil {
		return cmp.Or(hide(sys, id), err)
	}
	return sys.Set(id, l.props(size, p))
}

func (l *Look) shows() bool { return !l.Hidden && !(l.Scale.Value() <= 0) }

// props is the one way by which every kind of element reaches the system, whether
// size is that of a picture, a text or a group.
func (l *Look) props(size image.Point, p *pose) drawable.Props {
	if !l.shows() {
		return drawable.Props{Hidden: true}
	}
	percent := float64(p.zoom) * l.Scale.Value()
	sourceW, sourceH := float64(max(size.X, 1)), float64(max(size.Y, 1))
	w, h := max(1, percentOf(sourceW, percent)), max(1, percentOf(sourceH, percent))
	if p.unscaledOffsets {
		percent = 100
	}
	offset := l.Offset.Add(p.frame.Offset)
	anchor, pivot := cmp.Or(l.Anchor, p.anchor), cmp.Or(l.Pivot, AnchorAt(0.5, 0.5))
	lighting := l.or(p.lighting)
	props := drawable.Props{
		Image:  p.frame.Image,
		X:      float64(p.at.X) - p.anchoring.before(w, anchor.x) + percentOf(float64(offset.X), percent) + p.fraction.x,
		Y:      float64(p.at.Y) - p.anchoring.before(h, anchor.y) + percentOf(float64(offset.Y), percent) + p.fraction.y,
		Z:      p.z,
		Tie:    p.tie,
		ScaleX: drawable.Times(w / sourceW), ScaleY: drawable.Times(h / sourceH),
		Flip: l.Flip ^ p.frame.Flip, Filter: l.Filter,
		Opacity: l.Opacity, Tint: lighting.Tint, Light: lighting.Light, Blend: l.Blend,
		Passthrough: l.Passthrough,
	}
	if l.Rotation != 0 {
		props.Rotation, props.PivotX, props.PivotY = l.Rotation, pivot.x*sourceW, pivot.y*sourceH
	}
	return props
}

// percentOf truncates as AGS's whole numbers do. The slack keeps a scale such as
// 0.29, which a float64 holds as a little less, from losing a pixel.
func percentOf(n, percent float64) float64 {
	return math.Trunc(n*percent/100 + math.Copysign(1e-9, n))
}
