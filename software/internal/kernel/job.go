// Package kernel is the software renderer's inner loops.
//
// Each kernel exists in portable Go and, generated from one description in the
// gen folder, for AVX2, AVX-512 and NEON. All of them give the same bytes.
//
// Sprite kernels work on a list of small rectangles, and rect kernels on one. The others work on a list of [Run]
// values, which can describe any shape, less whatever hides it: a scan kernel
// makes the list, a sampler gives each run its 16 pixels in Job.Packed, effects
// change them there, and a blend kernel puts them on the destination.
//
// Kernels check no bounds. The comments on [Job] say what the caller promises.
package kernel

import (
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

//go:generate go -C gen run . ..

// Width is the number of pixels in a run: one cache line.
const Width = 16

// Aligned returns n words that start on a cache line.
func Aligned[T ~uint32](n int) []T {
	const wordBytes = 4
	words := make([]T, n+Width)
	pastLine := int(uintptr(unsafe.Pointer(&words[0])) / wordBytes % Width)
	return words[(Width-pastLine)%Width:][:n]
}

// WholeRun is the mask of all the pixels of a run.
const WholeRun = 1<<Width - 1

// Run is some of 16 neighbouring pixels: row<<24 | column<<16 | mask. Its first
// pixel is at x = 16*column, and bit i of the mask is set if pixel i is in it.
type Run uint32

// The largest window that runs can address, less room for a scan's last rows.
const (
	MaxColumns = 256
	MaxRows    = 256 - Width
)

func newRun(column, row int, mask uint32) Run { return Run(row)<<24 | Run(column)<<16 | Run(mask) }

func (r Run) x() int       { return int(r>>16&255) * Width }
func (r Run) y() int       { return int(r >> 24) }
func (r Run) mask() uint16 { return uint16(r) }

// Place returns the run's first pixel in the window, and its mask.
func (r Run) Place() (x, y int, mask uint16) { return r.x(), r.y(), r.mask() }

// Job is the arguments of every kernel. Offsets and strides count elements.
type Job struct {
	// Dst begins at the window's first pixel. Run kernels may read and write back
	// all 16 pixels of a run, so no other thread may be using them.
	Dst       []render.Pixel
	DstStride int
	// Src[SrcAt] is the source of a rect's first pixel; for runs, of the window's
	// first pixel, and then SrcAt itself may be out of range; for mapped samplers, of
	// texel (0, 0). Only texels that are drawn, or inside LastX and LastY, are read.
	Src              []render.Pixel
	SrcAt, SrcStride int
	Color            render.Pixel
	// Next is the first texel of the rect that is likely to follow. The Colored rect kernels
	// fetch it and those after it into the cache. It changes no result.
	Next *render.Pixel

	// The rectangle of a rect or scan kernel, in the window. It is not empty.
	X, Y, W, H int

	// Runs[RunAt:][:Count] is what run kernels work on, and it is not empty.
	// Packed[PackedAt:] has 16 pixels for each of them. A scan kernel writes its
	// list there and sets Count; it needs room for 16 more runs than can result.
	Runs         []Run
	RunAt, Count int
	Packed       []render.Pixel
	PackedAt     int

	// Sprites is the list of the sprite kernels, which may change X, Y, W and H. They
	// paint the window from (Left, Top) to (Right, Bottom) on the surface, and Dst begins
	// at (Origin, Top), where Origin is Left rounded down to a whole run.
	Sprites                          []Sprite
	SpriteAt                         int
	Origin, Left, Top, Right, Bottom int
	// Owners has, for each of Runs that ScanSprites lists, the index of its sprite.
	Owners []uint32
	// Notes has room for a note on each of Sprites, from ScanSprites to PaintSprites.
	Notes []Note

	// Open has, at column*OpenStride + row, the mask of the pixels that nothing in
	// front hides. Scans keep to them, and need 16 spare rows. Those that they list
	// are then closed if Closing is 0xffff, and not if it is 0.
	Open       []uint32
	OpenStride int
	Closing    uint32
	// Visible and Solid are the source's [Planes]. The word at PlaneAt, shifted
	// right by PlaneShift, is the mask for the rectangle's first column and row.
	Visible, Solid       []uint32
	PlaneAt, PlaneStride int
	PlaneShift           uint32
	// Inside has for each column the mask of the rectangle's pixels in it.
	Inside []uint32
	// Starts and Ends are the spans of the rectangle's rows, with 16 spare entries.
	// They lie inside it, or are empty.
	Starts, Ends []int32
	Edges        [4]Edge

	// U and V count from the window's first pixel.
	U, V         render.Plane
	Shift        uint32
	LastX, LastY int32 // the last texel of the source rectangle

	Toward       render.Pixel
	Dim, Weight  uint32
	LevelByAlpha uint32 // all ones, or 0 to go by value
	Shade        render.Shade

	// Columns has the source index of each of a scaled row's W pixels, and 16 spare
	// entries. Order has, for each byte of an output pixel, the byte to take.
	Columns []int32
	Order   uint32
}

// Edge bounds the spans of a scan. With q = floor((Value + Step*row) / Slope), and
// row and x counted from the rectangle's corner, a left edge keeps x >= -q and a
// right one x <= q. The dividend stays below 2^30 in size, for 16 spare rows too.
type Edge struct {
	Value, Step, Slope int32
	// Left and Right are each Binds or Free.
	Left, Right int32
}

// The values of Edge.Left and Edge.Right: the least that q counts as on that side.
const (
	Binds = -1 << 30
	Free  = 1 << 30
)

// Source is where a direct kernel gets its pixels.
type Source uint8

// The sources.
const (
	Image   Source = iota // Src
	Colored               // Src times Color
	Flat                  // Color
	sourceCount
)

// Op is a blend mode common enough to have direct kernels.
type Op uint32

// The ops.
const (
	Over Op = iota
	Add
	Copy
	// Cutout is Over for pixels that are each opaque or clear, which needs no arithmetic.
	// It has only CutoutRect and the sprite kernels.
	Cutout

	opCount = Cutout
)

// Mode returns the op's blend mode.
func (o Op) Mode() render.Blend {
	return [...]render.Blend{render.Normal, render.Add, render.Copy, render.Normal}[o]
}

// Kernel is one inner loop.
type Kernel func(*Job)

// Set is the kernels of one instruction set.
type Set struct {
	Name  string
	Lanes int // pixels to a vector; 1 for portable Go

	// Rects and Runs blend straight from the source to the destination.
	Rects, Runs [sourceCount][opCount]Kernel
	// OverSparse is Rects[Image][Over] for images with long clear or opaque
	// stretches, which it skips or copies.
	OverSparse Kernel
	// CutoutRect is Rects[Image][Over] for [Cutout] images.
	CutoutRect Kernel

	// DrawSprites paints from Sprites[SpriteAt], which is listed, up to the first that is not.
	// It leaves SpriteAt there.
	DrawSprites Kernel
	// ScanSprites is ScanPlanes for the sprites before SpriteAt, from front to back. It stops
	// at one that is not listed, or when Runs has less room than [SpriteRuns], and leaves
	// SpriteAt after that one.
	ScanSprites Kernel
	// PaintSprites paints the runs that ScanSprites listed, from the last to the first.
	PaintSprites Kernel

	// The scans list the open pixels of the rectangle: all of Inside; those inside
	// Edges and between Starts and Ends; those inside Edges; or those of Inside that are
	// Visible, closing only Solid ones. The order of the list differs between sets.
	ScanRect, ScanSpans, ScanEdges, ScanPlanes Kernel
	// AnyOpen sets Count to 1 if a run that the rectangle touches has an open pixel, and otherwise to 0.
	AnyOpen Kernel
	// Close paints and closes the pixels that are opaque in Packed. It takes those and the
	// clear ones out of their runs, and drops the runs that are left empty.
	Close Kernel
	// Classify overwrites each run with a bit for each of its pixels in Packed that
	// is not clear, and above those a bit for each that is opaque.
	Classify Kernel

	// The samplers fill Packed. Pixels that are not in a run get any value.
	Fetch, Nearest Kernel
	Linear         Kernel // needs LastX > 0
	LinearColumn   Kernel // needs LastX == 0
	// These read rows instead of gathering. They need V.StepX == 0, and a U.StepX of
	// at most one texel (the first) or two either way. LinearRows need LastX > 0 and U.StepY == 0.
	NearestRows, LinearRows [2]Kernel

	// The effects change Packed in place.
	Multiply, Recolor, Shade Kernel
	// Blends put Packed on the destination.
	Blends [render.BlendCount]Kernel

	// Shrink writes one scaled row to Dst. Enlarge needs Columns to rise by 0 or 1,
	// and may read 16 pixels from any of them.
	Shrink, Enlarge Kernel
}

// Sets returns the sets that this processor can run, fastest first. The last is
// portable Go.
func Sets() []*Set { return append(vectorSets(), portable()) }
