//go:build cgo || js

package opengl

import (
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/opengl/internal/gl"
	"github.com/multiplane2d/multiplane/opengl/internal/shaders"
	"github.com/multiplane2d/multiplane/render"
)

// programs holds the built-in programs, and those with users' shaders that have been drawn.
type programs struct {
	pipeline *pipeline
	dialect  shaders.Dialect
	builtIn  [shaders.Count]program
	custom   map[customKey]*program
}

type customKey struct {
	base   shaders.Program
	shader *render.Shader
}

// program is a linked program, or the reason why it is not.
type program struct {
	object gl.Object
	err    error

	// These are the uniforms of common.glsl and present.frag, and the values that they have.
	viewAt, runAt, tileAt gl.Uniform
	view, run, tile       [4]int32
}

func newPrograms(p *pipeline, dialect shaders.Dialect) programs {
	return programs{pipeline: p, dialect: dialect, custom: map[customKey]*program{}}
}

// compileBuiltIn compiles those of the built-in programs up to last that it lacks. It starts on
// all of them before it waits for any.
func (ps *programs) compileBuiltIn(last shaders.Program) (err error) {
	var started [shaders.Count]gl.Linking
	for i := range last + 1 {
		if ps.builtIn[i].object == gl.None {
			started[i] = ps.start(i, nil)
		}
	}
	for i := range last + 1 {
		if ps.builtIn[i].object != gl.None {
			continue
		}
		p, log := ps.finish(started[i])
		ps.builtIn[i] = p
		if p.object == gl.None && err == nil {
			err = fmt.Errorf("opengl: %v refused a built-in shader: %s", driverOf(ps.pipeline.context()), log)
		}
	}
	return err
}

func (ps *programs) compileCustom(base shaders.Program, s *render.Shader) *program {
	p, log := ps.finish(ps.start(base, s))
	if p.object == gl.None {
		p.err = fmt.Errorf("opengl: %w: %s", render.ErrShader, log)
	}
	return &p
}

func (ps *programs) start(base shaders.Program, s *render.Shader) gl.Linking {
	return ps.pipeline.context().Link(ps.dialect.Sources(base, s))
}

// finish returns a program with no object, and the first error, if the driver refused it.
func (ps *programs) finish(l gl.Linking) (program, string) {
	c := ps.pipeline.context()
	if log, ok := c.Log(l); !ok {
		return program{}, shaders.FirstError(log)
	}
	ps.pipeline.useProgram(l.Program)
	at := func(name string) gl.Uniform { return c.UniformLocation(l.Program, name) }
	for slot := range shaders.Slot(shaders.SlotCount) {
		c.Uniform1(at(slot.Sampler()), int32(slot))
	}
	return program{object: l.Program, viewAt: at("view"), runAt: at("run"), tileAt: at("tile")}, ""
}

// get returns a built-in program or, unless s is nil, that program with a user's shader.
func (ps *programs) get(base shaders.Program, s *render.Shader) (*program, error) {
	if s == nil {
		return &ps.builtIn[base], nil
	}
	key := customKey{base, s}
	p := ps.custom[key]
	if p == nil {
		p = ps.compileCustom(base, s)
		ps.custom[key] = p
	}
	return p, p.err
}

// check returns the error that drawing with s would give.
func (ps *programs) check(s *render.Shader) error {
	p := ps.compileCustom(shaders.Mesh.CustomProgram(), s)
	ps.pipeline.deleteProgram(p.object)
	return p.err
}

// use makes p the current program, with the given uniforms.
func (ps *programs) use(p *program, view, run [4]int32) {
	ps.pipeline.useProgram(p.object)
	c := ps.pipeline.context()
	if p.view != view {
		c.Uniform4(p.viewAt, view)
	}
	if p.run != run {
		c.Uniform4(p.runAt, run)
	}
	p.view, p.run = view, run
}

// usePresent is use for the program that presents.
func (ps *programs) usePresent(view, run, tile [4]int32) {
	p := &ps.builtIn[shaders.Present]
	ps.use(p, view, run)
	if p.tile != tile {
		ps.pipeline.context().Uniform4(p.tileAt, tile)
		p.tile = tile
	}
}

// keepOnly deletes the programs of the shaders that none of the materials has.
func (ps *programs) keepOnly(materials []render.Material) {
	for key, p := range ps.custom {
		if !slices.ContainsFunc(materials, func(m render.Material) bool { return m.Shader == key.shader }) {
			ps.pipeline.deleteProgram(p.object)
			delete(ps.custom, key)
		}
	}
}

func (ps *programs) release() {
	ps.keepOnly(nil)
	for i := range ps.builtIn {
		ps.pipeline.deleteProgram(ps.builtIn[i].object)
	}
}
