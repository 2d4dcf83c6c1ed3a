package render

import (
	"fmt"
	"image"
)

// Frame is everything needed to draw one picture. A renderer that has seen no
// earlier frame can draw it; versions and damage only let it skip work.
//
// A Frame stays unchanged until its system builds the next one. Renderers read
// it and keep no reference to it after Draw.
type Frame struct {
	System   uint64 // identifies the system; indices and versions mean nothing across systems
	Seq      uint64 // counts the system's frames from 1
	Requires Caps

	// Region is the part of the screen to draw: all of it, as the frame is built.
	// To share a picture, give each renderer a copy of the Frame with a smaller one.
	Region image.Rectangle

	// Images is indexed by Quad.Image and Pass.Target. Index 0 stands for the screen.
	Images []Image
	// Geometries and Materials are indexed by the fields of Detail. Only those that
	// a listed quad names are up to date.
	Geometries []Geometry
	Materials  []Material
	// Releases counts the images, geometries and materials freed so far. When it
	// changes, a renderer should drop what it keeps for indices whose Version is 0.
	Releases uint64

	// Quads has gaps: only the indices that batches list are meaningful. A quad
	// keeps its index for as long as it is drawn in every frame.
	Quads []Quad
	// Details has the same indices as Quads, and is long enough for each quad
	// whose Features are Detailed.
	Details []Detail
	// Versions has the same indices as Quads. An entry changes whenever the quad
	// or its detail does.
	Versions []uint32

	// Passes lists every target before the passes that show it, and the screen last.
	Passes []Pass

	// Drawn and Culled count drawables, once for each view.
	Drawn, Culled int
}

// Screen returns the last pass.
func (f *Frame) Screen() *Pass { return &f.Passes[len(f.Passes)-1] }

// Check returns an error unless a renderer with the given capabilities can draw f.
func (f *Frame) Check(have Caps) error {
	if f == nil || len(f.Passes) == 0 {
		return fmt.Errorf("the frame is empty: it must come from a drawable.System")
	}
	if missing := f.Requires &^ have; missing != 0 {
		return fmt.Errorf("%w: %v", ErrUnsupported, missing)
	}
	return nil
}

// Image is a picture that quads sample.
type Image struct {
	// Pix holds the rows with no gaps. It is nil for a target, whose pixels are
	// what its pass draws.
	Pix           []Pixel
	Width, Height int
	Opaque        bool // true only if every pixel is

	// Version names the pixels. No two images of a system ever share one, and it
	// is 0 at an index that is not in use.
	Version uint64
	// Changed contains every pixel that differs from version Since, which had the
	// same size. Since is 0 if there is no such version.
	Since   uint64
	Changed image.Rectangle
	// Patches, unless it is empty, narrows Changed to a few rectangles, which may overlap.
	Patches []image.Rectangle
}

// Pass draws the screen or one target.
type Pass struct {
	Target uint32 // index into Frame.Images; 0 for the screen
	// Bounds is the part of the plane that the target holds: Bounds.Min is its
	// first texel. Offsets, clips, boxes and damage are all in this plane.
	Bounds image.Rectangle
	// Origin is where the screen's (0, 0) lies in the plane, which shaders measure their
	// position from. It is zero unless the pass reaches above or left of the screen.
	Origin     image.Point
	Background Pixel
	Batches    []Batch

	// Version names the finished pixels. Damage, whose rectangles do not overlap,
	// contains every pixel that differs from version Since. See [Retained].
	Version, Since uint64
	Damage         []image.Rectangle
	// Scroll, unless it is zero, offers a shorter way from version Since to a renderer
	// that can move its picture cheaply: move it this far, and repaint ScrollDamage.
	Scroll       image.Point
	ScrollDamage []image.Rectangle
}

// Batch is a run of quads, back to front, that share an offset and a clip. A
// change of image or blend mode does not end it.
type Batch struct {
	OffsetX, OffsetY int32
	Clip             image.Rectangle
	// Rows narrows a turned clip to one span for each row of Clip, from its top.
	// It is nil if the clip is all of Clip.
	Rows []Span
	Flat Flat

	Quads []uint32 // indices into Frame.Quads
	// Boxes holds, for each of Quads, its rectangle after offset and Clip. None
	// is empty or reaches outside the pass's Bounds.
	Boxes []Box
}

// Flat is a promise that a renderer may use to regroup draws: among the batches of
// a pass with one Set, those of different Members cover no pixel in common. The
// zero Flat promises nothing.
type Flat struct{ Set, Member uint32 }

// Anchor returns where q's anchor lies in the pass's plane.
func (b *Batch) Anchor(q *Quad) image.Point {
	return image.Point{X: int(q.X + b.OffsetX), Y: int(q.Y + b.OffsetY)}
}
