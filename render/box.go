package render

import "image"

// Box is a compact rectangle of pixels: X0 <= x < X1 and Y0 <= y < Y1.
type Box struct{ X0, Y0, X1, Y1 uint16 }

// BoxOf narrows r, whose coordinates must be 0 to 65535.
func BoxOf(r image.Rectangle) Box {
	return Box{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Max.X), uint16(r.Max.Y)}
}

// Rect widens b.
func (b Box) Rect() image.Rectangle {
	return image.Rectangle{Min: image.Point{X: int(b.X0), Y: int(b.Y0)}, Max: image.Point{X: int(b.X1), Y: int(b.Y1)}}
}

// Dx returns the width.
func (b Box) Dx() int { return int(b.X1) - int(b.X0) }

// Dy returns the height.
func (b Box) Dy() int { return int(b.Y1) - int(b.Y0) }

// Span is the part of one row from X0 up to but not including X1.
type Span struct{ X0, X1 int32 }
