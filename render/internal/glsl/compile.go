// Package glsl is the compiler for users' shaders: the fragment language of GLSL 3.30.
//
// The parser checks types as it goes, and gives a tree in which every conversion is
// explicit and every constant worked out. Three things are made from that tree:
//
//   - text for a driver, in GLSL 3.30 or GLSL ES 3.00 (emit.go);
//   - a program for the CPU, with all calls inlined and branches turned into masks (lower.go);
//   - single pixels, by walking it (plain.go), which is the reference for that program.
//
// The last two share the walker of expressions (walk.go) and the built-in functions, which
// are written against a machine that either works out a word or records how to.
package glsl

import (
	"github.com/multiplane2d/multiplane/render/internal/preprocess"
	code "github.com/multiplane2d/multiplane/render/shadercode"
)

// The limits, besides those of the preprocessor.
const (
	maxNameLength = 255
	// maxChain is how many operators, or arms of an if, may follow one another.
	maxChain     = 1000
	maxOverloads = 64
	// maxWords is the most numbers in one value, and maxFrameWords in all the
	// variables of a function, or in all the global ones.
	maxWords      = 4096
	maxFrameWords = 4 * maxWords
	// maxOperations counts operations on single numbers, with all calls inlined.
	maxOperations = 1 << 18
	// maxWork counts the words that one stage of the compiler handles, which bounds its time and memory.
	maxWork = 1 << 24
	// maxVaryings bounds the memory of each thread that runs a shader, to 8 MiB.
	maxVaryings = 1 << 14
)

// Error is a mistake in a shader.
type Error = preprocess.Error

// Input is a parameter or a vertex attribute.
type Input struct {
	Name string
	Size int // in floats; 0 for an image

	variable *variable
}

// Shader is a checked and compiled shader. It never changes.
type Shader struct {
	Params, Attributes []Input
	// Program is nil if the shader uses what only a GPU has.
	Program *code.Program

	structs []*structure // the user's
	// constants is those that are arrays or structs, wherever they are declared.
	constants []*variable
	// globals is the global variables, but for the inputs.
	globals     []*variable
	globalWords int
	// functions is those that can run, each after those that it calls. The last is the
	// entry, which gives the globals their values and calls shade.
	functions []*function
}

// Compile returns the shader that source describes, or its first mistake.
func Compile(source string) (*Shader, *Error) {
	s := &Shader{}
	mistake := preprocess.Catch(func() {
		newParser(s, preprocess.Tokens(source)).parse()
		program := lower(s)
		if !s.entry().needsGPU {
			s.Program = program
		}
	})
	if mistake != nil {
		return nil, mistake
	}
	return s, nil
}

func (s *Shader) entry() *function { return s.functions[len(s.functions)-1] }

func (s *Shader) layout() code.Layout {
	return code.Layout{Params: len(s.Params), Attributes: len(s.Attributes)}
}
