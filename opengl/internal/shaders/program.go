// Package shaders holds the renderer's GLSL. It knows which programs there are and what
// each costs, and writes their sources for OpenGL 3.3 and for OpenGL ES 3.0.
package shaders

// Needs is what some quads ask of a program. With none, it copies texels.
type Needs uint8

// The needs.
const (
	Color    Needs = 1 << iota // a colour factor, or a blender that is told by the alpha to add
	Mapping                    // scaled, mirrored or turned texels
	Edges                      // a shape that is not its box
	Linear                     // the linear filter
	Effects                    // recolouring, shades and turned clips
	Mesh                       // triangles
	Backdrop                   // blending against a copy of the destination
)

// Program is a built-in program. There are few, so that all can be compiled at the start.
type Program uint8

// The programs up to Blended draw quads, and are listed from the cheapest to the dearest.
const (
	Plain Program = iota
	Colored
	Scaled
	Turned
	Smooth
	Recolored
	Meshed
	RecoloredSmooth
	MeshedSmooth
	Blended

	Fill    // gives each rectangle a colour
	Core    // gives the opaque middle of each quad a depth
	Store   // copies each rectangle from the Picture
	Load    // copies each rectangle from the Atlas
	Present // scales the Picture to the viewport

	// Count is the number of programs.
	Count = iota
)

const turned = Color | Mapping | Edges

// quadPrograms has what each program can do, and roughly how many instructions it takes for a pixel.
var quadPrograms = [Fill]struct {
	serves Needs
	cost   int
}{
	Plain:           {0, 40},
	Colored:         {Color, 50},
	Scaled:          {Color | Mapping, 70},
	Turned:          {turned, 120},
	Smooth:          {turned | Linear, 220},
	Recolored:       {turned | Effects, 260},
	Meshed:          {turned | Effects | Mesh, 260},
	RecoloredSmooth: {turned | Effects | Linear, 360},
	MeshedSmooth:    {turned | Effects | Linear | Mesh, 360},
	Blended:         {turned | Effects | Linear | Mesh | Backdrop, 500},
}

// Program returns the cheapest program that serves n.
func (n Needs) Program() Program {
	p := Plain
	for n&^quadPrograms[p].serves != 0 {
		p++
	}
	return p
}

// CustomProgram is [Needs.Program] for quads with a user's shader. That is compiled
// into each program when it is first used, so there are fewer to choose from.
func (n Needs) CustomProgram() Program {
	if n&^(Color|Mapping) == 0 {
		return Scaled
	}
	return (n | turned | Effects | Linear).Program()
}

// Cost returns about how many instructions a pixel takes in the program that serves n.
func (n Needs) Cost() int { return quadPrograms[n.Program()].cost }

// Slot is a sampler of the programs, and the number of its texture unit. Every texture
// but the Picture is an array of layers.
type Slot uint8

// The slots.
const (
	Atlas     Slot = iota // the pixels of images and targets
	Picture               // a copy of the destination, or what Store and Present read
	Order                 // a quad and its scope, for each box of a draw call
	Scopes                // offsets and clips
	Rects                 // what Fill, Store and Load draw
	Images                // where each image lies in the Atlas
	Quads                 // render.Quad, byte for byte
	Details               // render.Detail, byte for byte
	Materials             // parameters
	Geometry              // the arrays of meshes
	Cores                 // the opaque middles of some sources

	// SlotCount is the number of slots.
	SlotCount = iota
)

// Sampler returns the name of the slot's uniform.
func (s Slot) Sampler() string {
	return [SlotCount]string{"atlas", "picture", "order", "scopes", "rects", "images", "quads", "details", "materials", "geometry", "cores"}[s]
}
