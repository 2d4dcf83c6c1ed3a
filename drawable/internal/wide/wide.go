// Package wide places several sprites at a time, with AVX-512 or with the vectors of WebAssembly. It does what the registry's placer
// does for one, in the same floating-point steps, and so writes the same bytes. Any sprite
// that is out of the ordinary is handed back to the placer.
//
// The kernel is described in gen, and reads the registry's records as raw memory.
package wide

import (
	"math"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

//go:generate go -C gen run -tags purego . -out ../place_amd64.s
//go:generate go -C gen run -tags purego,towasm . -out ../place_wasm.s

// Lanes is a multiple of the number of sprites that any kernel takes in one step.
const Lanes = 8

// Job is the input and the output of [Place]. Every input is one word, which the kernel can broadcast.
type Job struct {
	// These are the arrays that it reads and writes. Members and the keys go by the member's
	// number, the next three by its slot, and the last three by its quad.
	Members, Keys, KeysChanged    unsafe.Pointer
	Summaries, Placements, Styles unsafe.Pointer
	Images                        unsafe.Pointer
	Quads, Details, Versions      unsafe.Pointer

	ImageCount, ImageSize, DetailCount int64
	// The members to place are those from First to End, whose number is a multiple of Lanes.
	First, End int64

	Now   uint64 // the stamp of a drawable that has changed
	Build uint64 // the version of a quad that changes

	// These are flags of a summary. A sprite with any of Unusual is handed back.
	Unusual, Skipped, Transformed, Filtered uint64

	// Revisit has members that did not change placed again, and Repaint gives their quads
	// a new version even if they come out the same.
	Revisit, Repaint Switch

	// These describe the scope.
	Snap, Identity, Upright        Switch
	XX, XY, YX, YY                 float64
	NearX, NearY, AtX, AtY         float64
	ClipX0, ClipY0, ClipX1, ClipY1 float64
	OffsetX, OffsetY               int64

	// Rest gets the numbers of the members that are handed back. It needs room for all of them.
	Rest      *uint32
	RestCount int64
	// Placed counts the other members that needed placing, and Transforms those that were more than copies.
	Placed, Transforms int64
	Reordered          int64 // counts the keys that changed

	Workspace *Workspace
}

// Workspace is memory for the kernel in WebAssembly, which has no stack of its own.
type Workspace struct {
	// Pool has its constants and inputs, each in both lanes.
	Pool [96][2]uint64
	// Scratch takes the stores of lanes that have nothing to write.
	Scratch render.Detail
}

// Switch is on or off for all lanes.
type Switch uint64

// If returns the Switch that is on if the condition holds.
func If(on bool) Switch {
	if on {
		return math.MaxUint64
	}
	return 0
}

// The kernel reads records four words at a time. These are their sizes, and the bit at which
// a field starts within its word. A test in the registry holds its types to them.
const (
	// A member's words are its slot and quad, its box, its state, and one that is left alone.
	MemberSize  = 32
	QuadBit     = 32
	FeaturesBit = 0
	BlendsBit   = 8
	ShownBit    = 16
	SpecialBit  = 24

	// A summary is one word, which starts with the factor.
	StampBit = 32
	FlagsBit = 48

	// A placement's words are X, Y, Z, the image, OriginX, OriginY, the opacity and the modes,
	// which start with the tie. A style's are Scale, ScaleX, ScaleY, Rotation, PivotX and PivotY.
	HalfSize = 64
	FlipBit  = 32
	BlendBit = 48

	// An image's words are its handle, its rectangle, and its base with the flag of a target.
	TargetBit = 32

	// A key's words are Z, and the tie with the order of birth.
	KeySize = 16
)
