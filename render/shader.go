package render

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Limits of one shader. Errors about them match [ErrLimit].
const (
	MaxShaderBytes = 1 << 18
	MaxParams      = 64
)

// ErrShader is matched when a shader's declarations are wrong, or it does not compile.
var ErrShader = errors.New("bad shader")

// Shader gives each pixel of a drawable its colour, in place of the image. It never
// changes, and any number of systems and renderers may share it.
type Shader struct {
	source, body       string
	params, attributes []Input
	shade              ShadeFunc
}

// Input is a parameter or a vertex attribute that a shader declares.
type Input struct {
	Name string
	// Size is 1 for a float, 2 to 4 for a vector, and 0 for an image.
	Size int
}

var inputTypes = []string{"Image", "float", "vec2", "vec3", "vec4"}

// Type returns the input's type in GLSL.
func (in Input) Type() string { return inputTypes[in.Size] }

// Identifier returns the name by which [Shader.Body] and [Shader.BodyES] read the input.
func (in Input) Identifier() string { return in.Name }

// ShadeFunc is a shader's shade function in Go. Several goroutines call it at once.
type ShadeFunc func(*Fragment) Vec4

// NewShader returns the shader that glsl describes. That is GLSL 3.30 with no #version,
// which defines
//
//	vec4 shade(Fragment f)
//
// and declares parameters with uniform, and a mesh's vertex attributes with in.
// Their types are float, vec2, vec3, vec4 and, for parameters, Image.
//
// twin, unless it is nil, looks up those inputs and returns the same function in
// Go, for the software renderer. Without it the shader needs [CapGLSL].
func NewShader(glsl string, twin func(*Inputs) ShadeFunc) (*Shader, error) {
	if len(glsl) > MaxShaderBytes {
		return nil, fmt.Errorf("a shader of %d bytes is %w of %d", len(glsl), ErrLimit, MaxShaderBytes)
	}
	s := &Shader{source: glsl}
	if err := s.declare(); err != nil {
		return nil, err
	}
	if twin != nil {
		in := Inputs{shader: s}
		if s.shade = twin(&in); in.err != nil {
			return nil, in.err
		} else if s.shade == nil {
			return nil, fmt.Errorf("%w: what should make its Go function returned nil", ErrShader)
		}
	}
	return s, nil
}

// Source returns the GLSL that s was made of.
func (s *Shader) Source() string { return s.source }

// Body returns the source without comments and declarations of inputs. Its lines keep their numbers.
func (s *Shader) Body() string { return s.body }

// BodyES is [Shader.Body] for GLSL ES 3.00.
func (s *Shader) BodyES() string { return s.body }

// Params returns the parameters, in the order of [Material.Params]. Do not change the slice.
func (s *Shader) Params() []Input { return s.params }

// Attributes returns the vertex attributes. Do not change the slice.
func (s *Shader) Attributes() []Input { return s.attributes }

// Requires returns what a renderer needs to run s.
func (s *Shader) Requires() Caps {
	if s.shade == nil {
		return CapShaders | CapGLSL
	}
	return CapShaders
}

var (
	glslComment = regexp.MustCompile(`//[^\n]*|(?s)/\*.*?\*/`)
	// What declare looks at: directives, brackets, and declarations up to their end.
	glslToken   = regexp.MustCompile(`#[^\n]*|[(){}]|\b(?:uniform|in)\b|\bshade\s*\(`)
	glslInputs  = regexp.MustCompile(`^(uniform|in)\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+([A-Za-z_]\w*(?:\s*,\s*[A-Za-z_]\w*)*)\s*;`)
	glslVersion = regexp.MustCompile(`^#\s*(version|extension)\b`)
)

func blank(text string) string { return " " + strings.Repeat("\n", strings.Count(text, "\n")) }

// declare finds the inputs, and leaves the rest of the language to the driver.
func (s *Shader) declare() error {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(s.source, "\ufeff"))
	text = glslComment.ReplaceAllStringFunc(text, blank)
	fail := func(at int, problem error) error {
		return fmt.Errorf("%w: line %d: %w", ErrShader, strings.Count(text[:at], "\n")+1, problem)
	}
	if at := strings.IndexFunc(text, func(r rune) bool { return r == 0 || r > '~' }); at >= 0 {
		return fail(at, errors.New("GLSL is ASCII outside comments"))
	}
	var body strings.Builder
	depth, copied, shades := 0, 0, false
	for _, at := range glslToken.FindAllStringIndex(text, -1) {
		switch token := text[at[0]:at[1]]; {
		case at[0] < copied:
		case glslVersion.MatchString(token):
			return fail(at[0], errors.New("leave out #version and #extension: it is always plain 330 core"))
		case token[0] == '#':
		case token == "{" || strings.HasSuffix(token, "("):
			shades, depth = shades || depth == 0 && token[0] == 's', depth+1
		case token == "}" || token == ")":
			depth--
		case depth == 0:
			declaration := glslInputs.FindStringSubmatch(text[at[0]:])
			if err := s.addInputs(declaration); err != nil {
				return fail(at[0], err)
			}
			body.WriteString(text[copied:at[0]] + blank(declaration[0]))
			copied = at[0] + len(declaration[0])
		}
	}
	if !shades {
		return fmt.Errorf("%w: it has no function vec4 shade(Fragment f)", ErrShader)
	}
	s.body = body.String() + text[copied:]
	return nil
}

func (s *Shader) addInputs(declaration []string) error {
	if declaration == nil {
		return errors.New(`an input is declared as in "uniform vec2 center;", with no array or value`)
	}
	list, types, most, size := &s.params, inputTypes, MaxParams, slices.Index(inputTypes, declaration[2])
	if declaration[1] == "in" {
		list, types, most = &s.attributes, inputTypes[1:], MaxAttributes
	}
	if !slices.Contains(types, declaration[2]) {
		return fmt.Errorf("the type %s is not one of %s", declaration[2], strings.Join(types, ", "))
	}
	for name := range strings.SplitSeq(declaration[3], ",") {
		if name = strings.TrimSpace(name); slices.Contains(*list, Input{name, size}) {
			continue // as in the two arms of an #ifdef
		}
		if Named(s.params, name) >= 0 || Named(s.attributes, name) >= 0 {
			return fmt.Errorf("%s is declared twice, with different types", name)
		}
		if *list = append(*list, Input{name, size}); len(*list) > most {
			return fmt.Errorf("%s is %w of %d such inputs", name, ErrLimit, most)
		}
	}
	return nil
}

// Named returns the index of the input with the given name, or -1.
func Named(inputs []Input, name string) int {
	return slices.IndexFunc(inputs, func(in Input) bool { return in.Name == name })
}
