package remote

import (
	"errors"
	"image"

	"github.com/multiplane2d/multiplane/render"
)

// protocol changes with anything in this file, and with the layout of render.Quad,
// Detail, Param or Span. All of them cross as they lie in memory, which is little-endian.
//
// A request is a frameHeader and then edits, each an op followed by what its comment
// says. The screen's pass ends it. A reply is runs of pixels, an empty run, and an outcome.
const protocol = "2"

type frameHeader struct {
	Requires render.Caps
	Region   rect
	Fresh    uint32 // 1 if the node is to forget all earlier requests
	_        uint32
}

type op struct {
	Code  opCode
	Index uint32 // of what is edited
}

type opCode uint32

const (
	opImage        opCode = iota + 1 // imageHeader, and the pixels of its Part
	opGeometry                       // geometryHeader, and an arrayEdit with its words for each array
	opShader                         // its source as text; shaders are numbered in order
	opMaterial                       // its shader's number, and a render.Param for each parameter
	opQuads                          // Index times: an index, a render.Quad, and its Detail if it has one
	opMoves                          // Index times: a move
	opPass                           // passHeader, its damage, and splices of batches, rows and order
	opDropImage                      // nothing
	opDropGeometry                   // nothing
	opDropMaterial                   // nothing
)

type imageHeader struct {
	Width, Height uint16
	Part          render.Box
}

// geometryHeader's attributes each have a name and a size before their arrayEdit.
type geometryHeader struct{ UVShift, Streaming, Attributes uint32 }

// arrayEdit replaces words From up to To. It has to replace all to change the length.
type arrayEdit struct{ Length, From, To uint32 }

// fixedArrays is how many arrays of a geometry come before its attributes.
const fixedArrays = 4

func arrayOf(g *render.Geometry, n int) *render.Array {
	if n >= fixedArrays {
		return &g.Attributes[n-fixedArrays].Values
	}
	return [fixedArrays]*render.Array{&g.Indices, &g.Positions, &g.UVs, &g.Colors}[n]
}

// move changes only the place of a quad, which is all that most sprites do.
type move struct {
	Index uint32
	X, Y  int32
}

type passHeader struct {
	Bounds           rect
	OriginX, OriginY uint16
	Background       render.Pixel
	ScrollX, ScrollY int32
	// Damage counts the rectangles that differ from the last pass on this target,
	// once that is scrolled.
	Damage uint32
}

// batch is a render.Batch whose lists are the next so many of its pass's. Boxes do not cross.
type batch struct {
	OffsetX, OffsetY int32
	Clip             rect
	Flat             render.Flat
	Rows, Quads      uint32
}

// splice keeps the start and the end of a list, and puts new elements between them.
type splice struct{ Start, Middle, End uint32 }

// lists is what a pass draws.
type lists struct {
	batches []batch
	rows    []render.Span
	order   []uint32
}

func (l *lists) clear() { l.batches, l.rows, l.order = l.batches[:0], l.rows[:0], l.order[:0] }

// Each end keeps the lists of this many targets that have gone, so that composed
// groups can come into view and leave it with no allocation.
const mostSpares = 256

// reuse takes the last of spare, or makes a new one.
func reuse[T any](spare *[]*T) *T {
	last := len(*spare) - 1
	if last < 0 {
		return new(T)
	}
	taken := (*spare)[last]
	*spare = (*spare)[:last]
	return taken
}

// run is pixels that follow each other in the picture.
type run struct{ At, Count uint32 }

// outcome is followed by the text of the error, unless Cause is 0.
type outcome struct {
	RepaintedPixels uint64
	DrawCalls       uint32
	Cause           uint32 // from 1, an index into causes
}

// errRefused stands for any cause that is not otherwise listed.
var errRefused = errors.New("the frame was refused")

func causes() [4]error {
	return [...]error{errRefused, render.ErrLimit, render.ErrUnsupported, render.ErrShader}
}

const (
	mostDamage    = 256 // rectangles of a pass
	mostPatches   = 64  // of an image, which a renderer is told of one by one
	mostNameBytes = 1024
	mostTextBytes = 4096 // of an error
)

type rect struct{ X0, Y0, X1, Y1 int32 }

func rectOf(r image.Rectangle) rect {
	return rect{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
}

func (r rect) widen() image.Rectangle {
	return image.Rectangle{Min: image.Pt(int(r.X0), int(r.Y0)), Max: image.Pt(int(r.X1), int(r.Y1))}
}

// plausible reports whether r is the right way round and lies in the largest plane.
func (r rect) plausible() bool {
	return 0 <= r.X0 && r.X0 <= r.X1 && r.X1 <= render.MaxOutputSide && 0 <= r.Y0 && r.Y0 <= r.Y1 && r.Y1 <= render.MaxOutputSide
}

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
