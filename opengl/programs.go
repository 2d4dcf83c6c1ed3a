//go:build cgo

package opengl

import (
	"embed"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

//go:embed shaders
var shaders embed.FS

// variant names a program. Those for quads are sets of features.
type variant uint8

const (
	withMapping variant = 1 << iota // and edges
	withLinear
	withColor   // and solid quads
	withEffects // recolouring, shades and turned clips; needs withMapping and withColor
	withDual
	withBackdrop
)

const (
	fillVariant = withBackdrop<<1 + iota
	presentVariant
	variantCount
)

var featureMacros = [...]string{"MAPPED", "LINEAR", "COLORED", "EFFECTS", "DUAL", "BACKDROP"}

type program struct {
	name            uint32
	view, run, tile int32 // uniforms
}

// program compiles v when it is first asked for.
func (d *device) program(v variant) *program {
	p := &d.programs[v]
	if p.name == 0 && d.fault == nil {
		var err error
		if *p, err = d.link(v); err != nil {
			d.fail(fmt.Errorf("opengl: %v refused a built-in shader: %w", d.driver, err))
		}
	}
	return p
}

func (d *device) link(v variant) (program, error) {
	vertex, fragment := []string{"varyings.glsl", "quad.vert"}, []string{"varyings.glsl", "blend.glsl", "quad.frag"}
	switch v {
	case fillVariant:
		vertex, fragment = []string{"fill.vert"}, []string{"fill.frag"}
	case presentVariant:
		vertex, fragment = []string{"present.vert"}, []string{"present.frag"}
	}
	name, macros := gl.CreateProgram(), d.macros(v)
	err := attach(name, gl.VERTEX_SHADER, macros+"#define VERTEX 1\n#define VARYING out\n", vertex)
	if err == nil {
		err = attach(name, gl.FRAGMENT_SHADER, macros+"#define VERTEX 0\n#define VARYING in\n", fragment)
	}
	if err == nil {
		gl.LinkProgram(name)
		err = complaint(name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(name)
		return program{}, err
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

func attach(program, stage uint32, head string, files []string) error {
	source := []byte(head)
	for _, file := range append([]string{"common.glsl"}, files...) {
		text, err := shaders.ReadFile("shaders/" + file)
		if err != nil {
			return err
		}
		source = append(source, text...)
	}
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader) // it lasts as long as the program
	text, free := gl.Strs(string(source) + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return complaint(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// complaint returns, on one line, the log of a shader or program whose status is false.
func complaint(name, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(name, status, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 1024)
	getLog(name, int32(len(log)), &length, &log[0])
	return fmt.Errorf("%s", strings.Join(strings.Fields(string(log[:length])), " "))
}
