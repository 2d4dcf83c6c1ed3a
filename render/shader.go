package render

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/multiplane2d/multiplane/render/internal/glsl"
	"github.com/multiplane2d/multiplane/render/shadercode"
)

// Limits of one shader. Errors about them match [ErrLimit].
const (
	MaxShaderBytes = 1 << 18
	MaxParams      = shadercode.MaxParams
	// MaxShaderSteps is the most steps that the loops of one pixel may take on the CPU, 2^22. A turn of
	// a loop takes about one for each name, number and operator in it and in the functions that it calls.
	MaxShaderSteps = shadercode.MaxSteps
)

// ErrShader is matched when a shader has a mistake, or takes too many steps.
var ErrShader = errors.New("bad shader")

// Shader gives each pixel of a drawable its colour, in place of the image. It never
// changes, and any number of systems and renderers may share it.
type Shader struct {
	source, body, bodyES string
	params, attributes   []Input
	// program is nil if the shader needs CapGLSL.
	program *shadercode.Program
	// newEvaluator is a function so that only a program that calls NewShader links the compiler.
	newEvaluator func() evaluator
}

// Input is a parameter or a vertex attribute that a shader declares.
type Input struct {
	Name string
	// Size is 1 for a scalar, 2 to 4 for a vector, and 0 for an image.
	Size int
}

// Type returns the GLSL type in which a renderer supplies the input.
func (in Input) Type() string { return [...]string{"Image", "float", "vec2", "vec3", "vec4"}[in.Size] }

// Identifier returns the name by which [Shader.Body] and [Shader.BodyES] read the input.
func (in Input) Identifier() string { return glsl.InputIdentifier(in.Name) }

// NewShader compiles a shader for every renderer. The source is GLSL 3.30 with no #version, which defines
//
//	vec4 shade(Fragment f)
//
// and declares parameters with uniform, and a mesh's vertex attributes with in.
// An error gives the line and the column of the first mistake.
//
// Drivers get text that is generated from the checked program, so implicit conversions work in a
// browser too, and no name can clash with a reserved word of GLSL ES or with a renderer's code.
//
// Where GLSL leaves a result open, it is this:
//   - A variable or an out parameter with no value is zero, and so is the result of a function that
//     ends with no return. A global's value may depend on parameters.
//   - Precision qualifiers are ignored, and all numbers have 32 bits. noise1 to noise4 give 0.
//   - round takes a half to the even neighbour. pow(x, n) with a constant n of 1 to 4 is a product, so
//     x may be negative.
//   - In software only, an index out of range takes the nearest element, an integer divided by 0 is 0,
//     and any other pow of a negative number takes it as positive.
//
// The source must be ASCII outside its comments. Beside the limits that have constants, an error that
// matches [ErrLimit] comes from more than:
//   - 100 levels of brackets and statements, of macros, of #if, of structs or of calls;
//   - 1,000 operators in a row, arms of an if or cases of a switch;
//   - 524,288 tokens from macros;
//   - 4,096 numbers in one value, or 16,384 in a function's variables or in the global ones;
//   - 262,144 operations on single numbers, with all calls written out.
func NewShader(source string) (*Shader, error) {
	if len(source) > MaxShaderBytes {
		return nil, fmt.Errorf("a shader of %d bytes is %w of %d", len(source), ErrLimit, MaxShaderBytes)
	}
	compiled, mistake := glsl.Compile(source)
	switch {
	case mistake != nil && mistake.Limit != 0:
		return nil, fmt.Errorf("%w: %w is %w of %d", ErrShader, mistake, ErrLimit, mistake.Limit)
	case mistake != nil:
		return nil, fmt.Errorf("%w: %w", ErrShader, mistake)
	}
	// The tree is large and only the plain path needs it, so that makes it again.
	tree := sync.OnceValue(func() *glsl.Shader {
		again, _ := glsl.Compile(source)
		return again
	})
	return &Shader{
		source: source, body: compiled.Text(glsl.Desktop), bodyES: compiled.Text(glsl.ES),
		params: inputsOf(compiled.Params), attributes: inputsOf(compiled.Attributes),
		program:      compiled.Program,
		newEvaluator: func() evaluator { return glsl.NewEvaluator(tree()) },
	}, nil
}

func inputsOf(declared []glsl.Input) (inputs []Input) {
	for _, in := range declared {
		inputs = append(inputs, Input{in.Name, in.Size})
	}
	return inputs
}

// Source returns the GLSL that s was made of.
func (s *Shader) Source() string { return s.source }

// Body returns s as GLSL 3.30 for a renderer to build on. It defines shade. Before it the renderer
// declares Image, Fragment, texel, smoothTexel, and each input by its [Input.Identifier].
// Every other name in it starts with a u, any digits and an underscore.
func (s *Shader) Body() string { return s.body }

// BodyES is [Shader.Body] for GLSL ES 3.00.
func (s *Shader) BodyES() string { return s.bodyES }

// Program returns s compiled for the CPU, or nil if it needs [CapGLSL].
func (s *Shader) Program() *shadercode.Program { return s.program }

// Params returns the parameters, in the order of [Material.Params]. Do not change the slice.
func (s *Shader) Params() []Input { return s.params }

// Attributes returns the vertex attributes. Do not change the slice.
func (s *Shader) Attributes() []Input { return s.attributes }

// Requires returns what a renderer needs to run s.
func (s *Shader) Requires() Caps {
	if s.program == nil {
		return CapShaders | CapGLSL
	}
	return CapShaders
}

// Named returns the index of the input with the given name, or -1.
func Named(inputs []Input, name string) int {
	return slices.IndexFunc(inputs, func(in Input) bool { return in.Name == name })
}
