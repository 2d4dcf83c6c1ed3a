package shaders

import (
	"embed"
	"fmt"
	"math/bits"
	"strings"
	"unsafe"

	"github.com/multiplane2d/multiplane/render"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// What Go and GLSL agree on about the contents of textures.
const (
	// BlockSide is the side of the square blocks that the Atlas keeps images in.
	BlockSide = 8

	// InstanceBoxes is how many boxes each instance of a draw call has. That fills a GPU's vector
	// units, and llvmpipe finds the rectangles in it: see varyings.glsl.
	InstanceBoxes = 128
	// CoreSlots is the length of the table of Cores.
	CoreSlots = 1 << coreBits
	// MostCores is the most quads whose cores are drawn. Each has a depth of its own.
	MostCores = 1<<13 - 1

	coreBits         = 9
	recordTexelBytes = 16
)

// The pairs of a scope, which is what the quads of a batch share. All are in the plane of the
// surface that is drawn on, where the pass lies moved by its shift.
const (
	ScopeOffset = iota
	ScopeClip
	ScopeSpans  // 1 and where the span of row 0 would be, or zeros
	ScopeOrigin // where the screen's (0, 0) lies

	// ScopePairs is the length of a scope.
	ScopePairs
)

// The factors of CoreSlot are odd, and have their bits well mixed.
const imageFactor, firstFactor, lastFactor = 0x9e3779b1, 0x85ebca6b, 0xc2b2ae35

// CoreSlot returns the place among the Cores of a quad's image and the two corners of its Src.
func CoreSlot(image, first, last uint32) int {
	return int((image*imageFactor + first*firstFactor + last*lastFactor) >> (32 - coreBits))
}

// Layout is the size of a full layer in every texture but the Picture. Both sides are
// powers of two.
type Layout struct{ Width, Height int }

// Dialect is what sources depend on.
type Dialect struct {
	ES     bool
	Layout Layout
	// BoxesOnly has every quad shade its whole box, for a driver whose gl_FragCoord cannot be trusted.
	BoxesOnly bool
}

// Sources returns the two stages of a program. Custom is a user's shader to build in, or nil.
func (d Dialect) Sources(p Program, custom *render.Shader) (vertex, fragment string) {
	var serves Needs
	switch p {
	case Fill:
		vertex, fragment = read("rect.vert"), read("fill.frag")
	case Core:
		serves = Mapping | Edges
		vertex, fragment = read("varyings.glsl", "record.glsl", "core.vert"), read("core.frag")
	case Store:
		vertex, fragment = read("rect.vert"), read("store.frag")
	case Load:
		vertex, fragment = read("rect.vert"), read("load.frag")
	case Present:
		vertex, fragment = read("present.vert"), read("present.frag")
	default:
		serves = quadPrograms[p].serves
		vertex = read("varyings.glsl", "record.glsl", "triangle.glsl", "outline.glsl", "quad.vert")
		fragment = read("varyings.glsl", "blend.glsl", "quad.frag")
	}
	macros, common := d.macros(serves, custom != nil), read("common.glsl")
	vertex = macros + "#define VERTEX 1\n#define VARYING out\n" + common + vertex
	fragment = macros + "#define VERTEX 0\n#define VARYING in\n" + common + fragment
	if custom != nil {
		fragment += read("custom.glsl") + d.customSource(custom)
	}
	return d.header() + vertex, d.header() + fragment
}

func (d Dialect) header() string {
	if !d.ES {
		return "#version 330 core\n"
	}
	return `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp isampler2DArray;
`
}

// macros gives the shaders the constants that they share with Go.
func (d Dialect) macros(serves Needs, custom bool) string {
	var b strings.Builder
	define := func(name string, value int) { fmt.Fprintf(&b, "#define %s %d\n", name, value) }
	enable := func(name string, on bool) {
		if on {
			define(name, 1)
		} else {
			define(name, 0)
		}
	}
	enable("COLORED", serves&Color != 0)
	enable("MAPPED", serves&Mapping != 0)
	enable("EDGED", serves&Edges != 0)
	// A mesh's attributes are interpolated, which needs its box.
	hasAttributes := custom && serves&Mesh != 0
	enable("OUTLINED", serves&Edges != 0 && !d.BoxesOnly && !hasAttributes)
	enable("LINEAR", serves&Linear != 0)
	enable("EFFECTS", serves&Effects != 0)
	enable("MESH", serves&Mesh != 0)
	enable("BACKDROP", serves&Backdrop != 0)
	enable("CUSTOM", custom)
	enable("DESKTOP", !d.ES)

	for mode := range render.Blend(render.BlendCount) {
		define(strings.ToUpper(strings.ReplaceAll(mode.String(), "-", "_")), int(mode))
	}
	define("FEATURE_MAPPED", int(render.Mapped))
	define("FEATURE_LINEAR", int(render.Linear))
	define("FEATURE_RECOLORED", int(render.Recolored))
	define("FEATURE_SHADED", int(render.Shaded))
	define("FEATURE_EDGED", int(render.Edged))
	define("FEATURE_SOLID", int(render.Solid))
	define("FEATURE_CUSTOM", int(render.Custom))
	define("INSTANCE_BOXES", InstanceBoxes)
	define("CORE_BITS", coreBits)
	define("MOST_CORES", MostCores)
	fmt.Fprintf(&b, "#define CORE_FACTORS %du, %du, %du\n", uint32(imageFactor), uint32(firstFactor), uint32(lastFactor))
	define("QUAD_TEXELS", int(unsafe.Sizeof(render.Quad{}))/recordTexelBytes)
	define("DETAIL_TEXELS", int(unsafe.Sizeof(render.Detail{}))/recordTexelBytes)
	define("SCOPE_OFFSET", ScopeOffset)
	define("SCOPE_CLIP", ScopeClip)
	define("SCOPE_SPANS", ScopeSpans)
	define("SCOPE_ORIGIN", ScopeOrigin)
	define("SCOPE_PAIRS", ScopePairs)
	define("BLOCK_BITS", bits.TrailingZeros(BlockSide))
	define("WIDTH_BITS", bits.TrailingZeros(uint(d.Layout.Width)))
	define("HEIGHT_BITS", bits.TrailingZeros(uint(d.Layout.Height)))
	return b.String()
}

// read returns the named files, one after another.
func read(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		text, err := files.ReadFile(name)
		if err != nil {
			panic(err) // They are embedded.
		}
		all.Write(text)
	}
	return all.String()
}
