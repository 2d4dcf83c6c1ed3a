//go:build cgo

package opengl

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/multiplane2d/multiplane/render"
)

// unit is a texture unit. Each kind of texture has its own, for uploads and draws alike.
type unit uint32

const (
	atlasUnit unit = iota
	orderUnit
	scopesUnit
	imagesUnit
	quadsUnit
	detailsUnit
	pictureUnit
	materialsUnit
	geometryUnit
	unitCount
)

var units = [unitCount]struct {
	sampler         string
	target, binding uint32
}{
	atlasUnit:     {"atlas", gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
	orderUnit:     {"order", gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
	scopesUnit:    {"scopes", gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
	imagesUnit:    {"images", gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
	quadsUnit:     {"quads", gl.TEXTURE_BUFFER, gl.TEXTURE_BINDING_BUFFER},
	detailsUnit:   {"details", gl.TEXTURE_BUFFER, gl.TEXTURE_BINDING_BUFFER},
	pictureUnit:   {"picture", gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D},
	materialsUnit: {"materials", gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
	geometryUnit:  {"geometry", gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
}

// bind makes u the active unit, with the given texture.
func (u unit) bind(texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(u))
	gl.BindTexture(units[u].target, texture)
}

// newTexture leaves the texture bound. Without mipmaps it is complete only if
// it is not filtered.
func (u unit) newTexture() uint32 {
	texture := create(gl.GenTextures)
	u.bind(texture)
	gl.TexParameteri(units[u].target, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(units[u].target, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	return texture
}

func create(generate func(int32, *uint32)) (name uint32) {
	generate(1, &name)
	return name
}

func destroy(remove func(int32, *uint32), name uint32) {
	if name != 0 {
		remove(1, new(name))
	}
}

// largestSheetSide makes a layer of the atlas 16 MiB, which is the step that it grows by.
const largestSheetSide = 2048

// device is one context: its limits, and the objects that no frame outdates.
type device struct {
	driver       Driver
	tileSide     int // of a framebuffer
	sheetBits    int // the side of a sheet's layer is 1 << sheetBits
	layers       int
	bufferTexels int
	robust       bool // the driver reports resets

	vertexArray uint32
	marker      int32
	answer      int32 // a local that is passed to GL would be allocated
	programs    map[programKey]*program
	// neutral is the state that our work starts from, and own is where it stood before a command.
	neutral, own *state

	// fault is the first thing that went wrong in a frame. Nothing is drawn after it.
	fault error
}

func (o Options) newDevice() (*device, error) {
	if err := load(o.ProcAddress); err != nil {
		return nil, err
	}
	driver, err := currentDriver()
	if err != nil {
		return nil, err
	}
	limit := func(asked int, name uint32) int { return min(cmp.Or(asked, integer(name)), integer(name)) }
	side := min(limit(o.MaxTextureSide, gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE))
	d := &device{
		driver:       driver,
		tileSide:     side,
		sheetBits:    bits.Len(uint(min(side, largestSheetSide))) - 1,
		layers:       integer(gl.MAX_ARRAY_TEXTURE_LAYERS),
		bufferTexels: limit(o.MaxBufferTexels, gl.MAX_TEXTURE_BUFFER_SIZE),
		robust:       hasExtension("GL_ARB_robustness"),
		vertexArray:  create(gl.GenVertexArrays),
		programs:     map[programKey]*program{},
		own:          &state{},
	}
	d.neutral = d.neutralState()
	return d, nil
}

func (d *device) wasReset() bool { return d.robust && gl.GetGraphicsResetStatusARB() != gl.NO_ERROR }

// markedAttribute is the vertex attribute whose divisor holds the marker. It is never enabled.
const markedAttribute = 15

// mark stores a random number in our vertex array, which must be bound.
func (d *device) mark() {
	d.marker = 1 + rand.Int32N(math.MaxInt32)
	gl.VertexAttribDivisor(markedAttribute, uint32(d.marker))
}

// isCurrent looks for the marker, since another context may have a vertex array of the
// same name. Contexts never share vertex arrays, and reading one does not wait for the GPU.
func (d *device) isCurrent() bool {
	if !gl.IsVertexArray(d.vertexArray) {
		return false
	}
	gl.GetIntegerv(gl.VERTEX_ARRAY_BINDING, &d.answer)
	defer gl.BindVertexArray(uint32(d.answer))
	gl.BindVertexArray(d.vertexArray)
	gl.GetVertexAttribiv(markedAttribute, gl.VERTEX_ATTRIB_ARRAY_DIVISOR, &d.answer)
	return d.answer == d.marker
}

func (d *device) fail(err error) { d.fault = cmp.Or(d.fault, err) }

// allocated reports whether the driver found the memory that it was just asked for.
func (d *device) allocated(bytes int) bool {
	// A driver holds one flag for each kind of error, and others may be the caller's.
	const kinds = 8
	for range kinds {
		switch gl.GetError() {
		case gl.NO_ERROR:
			return d.fault == nil
		case gl.OUT_OF_MEMORY:
			d.fail(fmt.Errorf("opengl: %d more bytes are %w of the driver's memory", bytes, render.ErrLimit))
		}
	}
	return d.fault == nil
}

func (d *device) release() {
	destroy(gl.DeleteVertexArrays, d.vertexArray)
	for _, p := range d.programs {
		gl.DeleteProgram(p.name)
	}
}
