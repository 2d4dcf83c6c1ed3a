// Package wide places several sprites or particles at a time, with AVX-512 or with the vectors of
// WebAssembly. It does what the registry does for one, in the same floating-point steps, and so writes
// the same bytes. Any that is out of the ordinary is left to the registry.
//
// The kernels are described in gen, and read the registry's records as raw memory.
package wide

import (
	"math"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

//go:generate go -C gen run -tags purego . -out ../place_amd64.s
//go:generate go -C gen run -tags purego,towasm . -out ../place_wasm.s

// Lanes is a multiple of the number of sprites or particles that any kernel takes in one step.
const Lanes = 8

// Job is the input and the output of a kernel. Every input is one word, which the kernel can broadcast.
type Job struct {
	// The sprites or particles to place are those from First to End, whose number is a multiple of Lanes.
	// First advances past those that are done.
	First, End int64

	Frame
	Scope
	Sprites
	Emitter

	// Numbers gets those of the members that [PlaceSprites] hands back, or of the particles that show.
	// It needs room for all of them, and Listed counts them.
	Numbers unsafe.Pointer
	Listed  int64

	Workspace *Workspace
}

// Frame is the images that a kernel reads, and the arrays of quads that it writes.
type Frame struct {
	Images                             unsafe.Pointer
	Quads, Details, Versions           unsafe.Pointer
	ImageCount, ImageSize, DetailCount int64
	Build                              uint64 // the version of a quad that changes
	// Repaint gives quads a new version even if they come out the same.
	Repaint Switch
}

// Scope is how the parent of the sprites or particles lies on the screen.
type Scope struct {
	Snap, Identity, Upright        Switch
	XX, XY, YX, YY                 float64
	NearX, NearY, AtX, AtY         float64
	ClipX0, ClipY0, ClipX1, ClipY1 float64
	OffsetX, OffsetY               int64
}

// Sprites is the part of a job that only [PlaceSprites] uses.
type Sprites struct {
	// These arrays go by the member's number, and the next three by its slot.
	Members, Keys, KeysChanged    unsafe.Pointer
	Summaries, Placements, Styles unsafe.Pointer

	Now uint64 // the stamp of a drawable that has changed
	// These are bits of a summary. A sprite with any of Unusual is handed back.
	Unusual, Skipped, Transformed, Filtered uint64
	// Revisit has members that did not change placed again.
	Revisit Switch

	// Placed counts the members that needed placing and were not handed back, and Transforms those that were more than copies.
	Placed, Transforms int64
	Reordered          int64 // counts the keys that changed
}

// Emitter is the part of a job that only [PlaceParticles] uses.
type Emitter struct {
	// These arrays go by the particle's number.
	Particles, Parts unsafe.Pointer

	// Src and Base are the words of the emitter's own image, or 0 if it has none.
	Src, Base        uint64
	OriginX, OriginY float64
	Paint, Blend     uint64
	Linear           Switch

	// These two lists run beside Numbers.
	ListedQuads, Boxes unsafe.Pointer
	// Uses has, for each lane, the features and the blend modes of all the quads that it listed.
	Uses [Lanes]uint64
}

// Workspace is memory for the kernel in WebAssembly, which has no stack of its own.
type Workspace struct {
	// Pool has its constants and inputs, each in both lanes.
	Pool [128][2]uint64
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
	// Its state begins with its features.
	MemberSize = 32
	QuadBit    = 32
	BlendsBit  = 8
	ShownBit   = 16
	SpecialBit = 24

	// A summary is one word, which starts with the factor.
	StampBit = 32
	FlagsBit = 48

	// A placement's words are X, Y, Z, the image, OriginX, OriginY, the opacity and the modes,
	// which start with the tie. A style's are Scale, ScaleX, ScaleY, Rotation, PivotX and PivotY.
	HalfSize = 64
	FlipBit  = 32
	BlendBit = 48

	// An image's words are its handle, its rectangle, and its base with its flags.
	TargetBit = 32
	OfPathBit = 48

	// A particle's words are X, Y, the image, Scale, ScaleX, ScaleY, Rotation, the opacity and
	// the modes, which start with the colour and have the flip at FlipBit.
	ParticleSize     = 72
	ParticleBlendBit = 40

	// A part is one word, which starts with its quad.
	PartSize = 8
	SeenBit  = 32

	// A key's words are Z, and the tie with the order of birth.
	KeySize = 16
)
