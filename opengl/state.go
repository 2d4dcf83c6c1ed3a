//go:build cgo

package opengl

import "github.com/go-gl/gl/v3.3-core/gl"

// switches are the capabilities that could change our pixels. Work starts with all off.
var switches = [...]uint32{
	gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE, gl.DITHER, gl.FRAMEBUFFER_SRGB,
	gl.RASTERIZER_DISCARD, gl.COLOR_LOGIC_OP, gl.POLYGON_SMOOTH, gl.POLYGON_OFFSET_FILL, gl.PRIMITIVE_RESTART,
	gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK,
	gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE1, gl.CLIP_DISTANCE2, gl.CLIP_DISTANCE3,
	gl.CLIP_DISTANCE4, gl.CLIP_DISTANCE5, gl.CLIP_DISTANCE6, gl.CLIP_DISTANCE7,
}

// pixelLayouts are the settings for moving pixels, each with its default.
var pixelLayouts = [...]struct {
	name  uint32
	usual int32
}{
	{gl.UNPACK_ALIGNMENT, 4}, {gl.UNPACK_ROW_LENGTH, 0}, {gl.UNPACK_SKIP_PIXELS, 0}, {gl.UNPACK_SKIP_ROWS, 0},
	{gl.UNPACK_SWAP_BYTES, 0}, {gl.UNPACK_IMAGE_HEIGHT, 0}, {gl.UNPACK_SKIP_IMAGES, 0},
	{gl.PACK_ALIGNMENT, 4}, {gl.PACK_ROW_LENGTH, 0}, {gl.PACK_SKIP_PIXELS, 0}, {gl.PACK_SKIP_ROWS, 0},
}

var bufferTargets = [...]struct{ target, binding uint32 }{
	{gl.COPY_READ_BUFFER, gl.COPY_READ_BUFFER},
	{gl.COPY_WRITE_BUFFER, gl.COPY_WRITE_BUFFER},
	{gl.PIXEL_PACK_BUFFER, gl.PIXEL_PACK_BUFFER_BINDING},
	{gl.PIXEL_UNPACK_BUFFER, gl.PIXEL_UNPACK_BUFFER_BINDING},
}

// state is all of a context's state that the renderer changes.
type state struct {
	switches           [len(switches)]bool
	pixelLayouts       [len(pixelLayouts)]int32
	buffers            [len(bufferTargets)]int32
	textures, samplers [unitCount]int32
	activeTexture      int32

	program, vertexArray                           int32
	drawFramebuffer, readFramebuffer, renderbuffer int32
	viewport, scissor                              [4]int32
	polygonMode                                    [2]int32

	blend                  bool
	blendColor, blendAlpha blendState
	colorMask              [4]bool
	depthMask              bool
	depthFunc              int32
	depthRange             [2]float64
}

type blendState struct{ source, destination, equation int32 }

// neutralState is what the renderer's work starts from.
func (d *device) neutralState() *state {
	replace := blendState{gl.ONE, gl.ZERO, gl.FUNC_ADD}
	s := &state{
		activeTexture: gl.TEXTURE0, vertexArray: int32(d.vertexArray), polygonMode: [2]int32{gl.FILL},
		blendColor: replace, blendAlpha: replace, colorMask: [4]bool{true, true, true, true},
		depthMask: true, depthFunc: gl.LESS, depthRange: [2]float64{0, 1},
	}
	for i, l := range &pixelLayouts {
		s.pixelLayouts[i] = l.usual
	}
	return s
}

func (s *state) save() {
	for i, name := range &switches {
		s.switches[i] = gl.IsEnabled(name)
	}
	for i, l := range &pixelLayouts {
		gl.GetIntegerv(l.name, &s.pixelLayouts[i])
	}
	for i, b := range &bufferTargets {
		gl.GetIntegerv(b.binding, &s.buffers[i])
	}
	gl.GetIntegerv(gl.ACTIVE_TEXTURE, &s.activeTexture)
	for i, u := range &units {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(i))
		gl.GetIntegerv(u.binding, &s.textures[i])
		gl.GetIntegerv(gl.SAMPLER_BINDING, &s.samplers[i])
	}

	gl.GetIntegerv(gl.CURRENT_PROGRAM, &s.program)
	gl.GetIntegerv(gl.VERTEX_ARRAY_BINDING, &s.vertexArray)
	gl.GetIntegerv(gl.DRAW_FRAMEBUFFER_BINDING, &s.drawFramebuffer)
	gl.GetIntegerv(gl.READ_FRAMEBUFFER_BINDING, &s.readFramebuffer)
	gl.GetIntegerv(gl.RENDERBUFFER_BINDING, &s.renderbuffer)
	gl.GetIntegerv(gl.VIEWPORT, &s.viewport[0])
	gl.GetIntegerv(gl.SCISSOR_BOX, &s.scissor[0])
	gl.GetIntegerv(gl.POLYGON_MODE, &s.polygonMode[0])

	s.blend = gl.IsEnabledi(gl.BLEND, 0)
	s.blendColor.save(gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_EQUATION_RGB)
	s.blendAlpha.save(gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA, gl.BLEND_EQUATION_ALPHA)
	gl.GetBooleani_v(gl.COLOR_WRITEMASK, 0, &s.colorMask[0])
	gl.GetBooleanv(gl.DEPTH_WRITEMASK, &s.depthMask)
	gl.GetIntegerv(gl.DEPTH_FUNC, &s.depthFunc)
	gl.GetDoublev(gl.DEPTH_RANGE, &s.depthRange[0])
}

func (b *blendState) save(source, destination, equation uint32) {
	gl.GetIntegerv(source, &b.source)
	gl.GetIntegerv(destination, &b.destination)
	gl.GetIntegerv(equation, &b.equation)
}

func (s *state) apply() {
	for i, name := range &switches {
		enable(name, s.switches[i])
	}
	for i, l := range &pixelLayouts {
		gl.PixelStorei(l.name, s.pixelLayouts[i])
	}
	for i, b := range &bufferTargets {
		gl.BindBuffer(b.target, uint32(s.buffers[i]))
	}
	for u := range unitCount {
		u.bind(uint32(s.textures[u]))
		gl.BindSampler(uint32(u), uint32(s.samplers[u]))
	}
	gl.ActiveTexture(uint32(s.activeTexture))

	gl.UseProgram(uint32(s.program))
	gl.BindVertexArray(uint32(s.vertexArray))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(s.drawFramebuffer))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, uint32(s.readFramebuffer))
	gl.BindRenderbuffer(gl.RENDERBUFFER, uint32(s.renderbuffer))
	gl.Viewport(s.viewport[0], s.viewport[1], s.viewport[2], s.viewport[3])
	gl.Scissor(s.scissor[0], s.scissor[1], s.scissor[2], s.scissor[3])
	gl.PolygonMode(gl.FRONT_AND_BACK, uint32(s.polygonMode[0]))

	enableBlend(s.blend)
	color, alpha := s.blendColor, s.blendAlpha
	gl.BlendFuncSeparate(uint32(color.source), uint32(color.destination), uint32(alpha.source), uint32(alpha.destination))
	gl.BlendEquationSeparate(uint32(color.equation), uint32(alpha.equation))
	gl.ColorMaski(0, s.colorMask[0], s.colorMask[1], s.colorMask[2], s.colorMask[3])
	gl.DepthMask(s.depthMask)
	gl.DepthFunc(uint32(s.depthFunc))
	gl.DepthRange(s.depthRange[0], s.depthRange[1])
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// enableBlend leaves a caller's other draw buffers alone.
func enableBlend(on bool) {
	if on {
		gl.Enablei(gl.BLEND, 0)
	} else {
		gl.Disablei(gl.BLEND, 0)
	}
}
