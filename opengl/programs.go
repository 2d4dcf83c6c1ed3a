//go:build cgo

package opengl

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

//go:embed shaders
var shaders embed.FS

// variant names a program. Those for quads are sets of features.
type variant uint16

const (
	withMapping variant = 1 << iota // and edges
	withLinear
	withColor   // and solid quads
	withEffects // recolouring, shades and turned clips; needs withMapping and withColor
	withDual
	withBackdrop
	withMesh   // needs withEffects
	withCustom // a user's shader; needs withEffects
	withLayers // the atlas has more than one
)

const (
	fillVariant = withLayers << (1 + iota)
	presentVariant
)

var featureMacros = [...]string{"MAPPED", "LINEAR", "COLORED", "EFFECTS", "DUAL", "BACKDROP", "MESH", "CUSTOM", "LAYERS"}

type program struct {
	name            uint32
	view, run, tile int32 // uniforms
	err             error
}

type programKey struct {
	variant variant
	shader  *render.Shader // nil for a built-in one
}

// program compiles v when it is first asked for.
func (d *device) program(v variant, s *render.Shader) *program {
	p := d.programs[programKey{v, s}]
	if p == nil {
		if p = new(program); d.fault == nil {
			*p, p.err = d.link(v, s)
			d.programs[programKey{v, s}] = p
		}
	}
	d.fail(p.err)
	return p
}

// dropShaders deletes the programs of the shaders that none of the materials has.
func (d *device) dropShaders(materials []render.Material) {
	for key, p := range d.programs {
		if key.shader != nil && !slices.ContainsFunc(materials, func(m render.Material) bool { return m.Shader == key.shader }) {
			gl.DeleteProgram(p.name)
			delete(d.programs, key)
		}
	}
}

func (d *device) sources(v variant, s *render.Shader) (vertex, fragment string) {
	var vertexFiles, fragmentFiles []string
	switch v {
	case fillVariant:
		vertexFiles, fragmentFiles = []string{"fill.vert"}, []string{"fill.frag"}
	case presentVariant:
		vertexFiles, fragmentFiles = []string{"present.vert"}, []string{"present.frag"}
	default:
		vertexFiles, fragmentFiles = []string{"varyings.glsl", "record.glsl", "quad.vert"}, []string{"varyings.glsl", "blend.glsl", "quad.frag"}
		if v&withMesh != 0 {
			vertexFiles = slices.Insert(vertexFiles, 2, "triangle.glsl")
		}
	}
	macros, common := d.macros(v), shaderFile("common.glsl")
	vertex = macros + "#define VERTEX 1\n#define VARYING out\n" + common + shaderFile(vertexFiles...)
	fragment = macros + "#define VERTEX 0\n#define VARYING in\n" + common + shaderFile(fragmentFiles...)
	if s != nil {
		fragment = withShader(fragment+shaderFile("custom.glsl"), s)
	}
	return vertex, fragment
}

// shaderFile returns the named files, one after another.
func shaderFile(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		text, err := shaders.ReadFile("shaders/" + name)
		if err != nil {
			panic(err) // they are embedded
		}
		all.Write(text)
	}
	return all.String()
}

func (d *device) link(v variant, s *render.Shader) (program, error) {
	vertex, fragment := d.sources(v, s)
	name := gl.CreateProgram()
	err := attach(name, gl.VERTEX_SHADER, vertex)
	if err == nil {
		err = attach(name, gl.FRAGMENT_SHADER, fragment)
	}
	if err == nil {
		gl.LinkProgram(name)
		err = complaint(name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(name)
		if s != nil {
			return program{}, refusal(err)
		}
		return program{}, fmt.Errorf("opengl: %v refused a built-in shader: %w", d.driver, err)
	}
	uniform := func(called string) int32 { return gl.GetUniformLocation(name, gl.Str(called+"\x00")) }
	gl.UseProgram(name)
	for i, u := range &units {
		gl.Uniform1i(uniform(u.sampler), int32(i))
	}
	return program{name: name, view: uniform("view"), run: uniform("run"), tile: uniform("tile")}, nil
}

// macros gives the shaders the constants that they share with Go.
func (d *device) macros(v variant) string {
	var b strings.Builder
	b.WriteString("#version 330 core\n")
	define := func(name string, value int) { fmt.Fprintf(&b, "#define %s %d\n", name, value) }
	for i, name := range featureMacros {
		define(name, int(v>>i&1))
	}
	for mode := range render.Blend(render.BlendCount) {
		define(strings.ToUpper(strings.ReplaceAll(mode.String(), "-", "_")), int(mode))
	}
	define("FEATURE_MAPPED", int(render.Mapped))
	define("FEATURE_LINEAR", int(render.Linear))
	define("FEATURE_RECOLORED", int(render.Recolored))
	define("FEATURE_SHADED", int(render.Shaded))
	define("FEATURE_EDGED", int(render.Edged))
	define("FEATURE_SOLID", int(render.Solid))
	define("QUAD_TEXELS", quadTexels)
	define("DETAIL_TEXELS", detailTexels)
	define("BLOCK_BITS", blockBits)
	define("SIDE_BITS", d.sheetBits)
	define("SIDE", d.sheetSide())
	return b.String()
}

func attach(program, stage uint32, source string) error {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader) // it lasts as long as the program
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return complaint(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

const logSeparator = " | "

// complaint returns, on one line, the log of a shader or program whose status is false.
func complaint(name, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(name, status, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	getLog(name, int32(len(log)), &length, &log[0])
	return fmt.Errorf("%s", strings.ReplaceAll(strings.TrimSpace(string(log[:length])), "\n", logSeparator))
}
