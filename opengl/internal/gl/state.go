//go:build cgo || js

package gl

// Units is the number of texture units, from the first on, that a [State] covers.
const Units = 12

// capability is something that is turned on and off.
type capability struct {
	name        Enum
	desktopOnly bool
}

func (c *Context) has(sw capability) bool { return !sw.desktopOnly || !c.info.ES }

// switches are the capabilities that could change our pixels. Work starts with all off.
var switches = [...]capability{
	{SCISSOR_TEST, false}, {DEPTH_TEST, false}, {STENCIL_TEST, false}, {CULL_FACE, false}, {DITHER, false},
	{RASTERIZER_DISCARD, false}, {POLYGON_OFFSET_FILL, false}, {SAMPLE_ALPHA_TO_COVERAGE, false}, {SAMPLE_COVERAGE, false},
	{FRAMEBUFFER_SRGB, true}, {COLOR_LOGIC_OP, true}, {POLYGON_SMOOTH, true}, {PRIMITIVE_RESTART, true},
	{SAMPLE_ALPHA_TO_ONE, true}, {SAMPLE_MASK, true},
	{CLIP_DISTANCE0, true}, {CLIP_DISTANCE0 + 1, true}, {CLIP_DISTANCE0 + 2, true}, {CLIP_DISTANCE0 + 3, true},
	{CLIP_DISTANCE0 + 4, true}, {CLIP_DISTANCE0 + 5, true}, {CLIP_DISTANCE0 + 6, true}, {CLIP_DISTANCE0 + 7, true},
}

// pixelLayouts are the settings for moving pixels, each with its default.
var pixelLayouts = [...]struct {
	name  Enum
	usual int32
}{
	{UNPACK_ALIGNMENT, 4}, {UNPACK_ROW_LENGTH, 0}, {UNPACK_SKIP_PIXELS, 0}, {UNPACK_SKIP_ROWS, 0},
	{UNPACK_IMAGE_HEIGHT, 0}, {UNPACK_SKIP_IMAGES, 0},
	{PACK_ALIGNMENT, 4}, {PACK_ROW_LENGTH, 0}, {PACK_SKIP_PIXELS, 0}, {PACK_SKIP_ROWS, 0},
}

// State is all of a context's state that the renderer changes, or that could change its pixels.
type State struct {
	switches     [len(switches)]bool
	pixelLayouts [len(pixelLayouts)]int32
	own          ownState // what only this build's contexts have

	packBuffer, unpackBuffer                       Object
	program, vertexArray                           Object
	drawFramebuffer, readFramebuffer, renderbuffer Object
	textures, arrays, samplers                     [Units]Object
	activeTexture                                  Enum
	viewport, scissor                              [4]int32

	blends     bool
	blend      Blend
	equations  [2]Enum // for colour, and for alpha
	colorMask  [4]bool
	depthMask  bool
	depthFunc  Enum
	depthRange [2]float64
}

// Blend is the factors of the blender.
type Blend struct{ Source, Destination, SourceAlpha, DestinationAlpha Enum }

// Neutral returns the state of a new context, with no dithering and the given vertex array.
func Neutral(vertexArray Object) *State {
	s := &State{
		own: neutralOwnState(), vertexArray: vertexArray, activeTexture: TEXTURE0,
		blend: Blend{ONE, ZERO, ONE, ZERO}, equations: [2]Enum{FUNC_ADD, FUNC_ADD},
		colorMask: [4]bool{true, true, true, true}, depthMask: true, depthFunc: LESS, depthRange: [2]float64{0, 1},
	}
	for i, l := range &pixelLayouts {
		s.pixelLayouts[i] = l.usual
	}
	return s
}

// Save reads the context's state into s. It changes the active texture unit.
func (c *Context) Save(s *State) {
	for i, sw := range &switches {
		s.switches[i] = c.has(sw) && c.isEnabled(sw.name)
	}
	for i, l := range &pixelLayouts {
		s.pixelLayouts[i] = int32(c.Integer(l.name))
	}
	s.own = c.ownState()

	s.packBuffer, s.unpackBuffer = c.object(PIXEL_PACK_BUFFER_BINDING), c.object(PIXEL_UNPACK_BUFFER_BINDING)
	s.program, s.vertexArray = c.object(CURRENT_PROGRAM), c.object(VERTEX_ARRAY_BINDING)
	s.drawFramebuffer, s.readFramebuffer = c.object(DRAW_FRAMEBUFFER_BINDING), c.object(READ_FRAMEBUFFER_BINDING)
	s.renderbuffer = c.object(RENDERBUFFER_BINDING)
	enum := func(name Enum) Enum { return Enum(c.Integer(name)) }
	s.activeTexture = enum(ACTIVE_TEXTURE)
	for unit := range Enum(Units) {
		c.ActiveTexture(TEXTURE0 + unit)
		s.textures[unit], s.arrays[unit] = c.object(TEXTURE_BINDING_2D), c.object(TEXTURE_BINDING_2D_ARRAY)
		s.samplers[unit] = c.object(SAMPLER_BINDING)
	}
	s.viewport, s.scissor = c.box(VIEWPORT), c.box(SCISSOR_BOX)

	s.blends = c.isEnabled(BLEND)
	s.blend = Blend{enum(BLEND_SRC_RGB), enum(BLEND_DST_RGB), enum(BLEND_SRC_ALPHA), enum(BLEND_DST_ALPHA)}
	s.equations = [2]Enum{enum(BLEND_EQUATION_RGB), enum(BLEND_EQUATION_ALPHA)}
	s.colorMask, s.depthRange = c.colorMask(), c.depthRange()
	s.depthMask, s.depthFunc = c.Integer(DEPTH_WRITEMASK) != 0, enum(DEPTH_FUNC)
}

// Apply gives the context the state s.
func (c *Context) Apply(s *State) {
	for i, sw := range &switches {
		if c.has(sw) {
			c.Enable(sw.name, s.switches[i])
		}
	}
	for i, l := range &pixelLayouts {
		c.pixelStore(l.name, s.pixelLayouts[i])
	}
	c.setOwnState(s.own)

	c.bindBuffer(PIXEL_PACK_BUFFER, s.packBuffer)
	c.bindBuffer(PIXEL_UNPACK_BUFFER, s.unpackBuffer)
	c.UseProgram(s.program)
	c.BindVertexArray(s.vertexArray)
	c.BindFramebuffer(DRAW_FRAMEBUFFER, s.drawFramebuffer)
	c.BindFramebuffer(READ_FRAMEBUFFER, s.readFramebuffer)
	c.bindRenderbuffer(s.renderbuffer)
	for unit := range Enum(Units) {
		c.ActiveTexture(TEXTURE0 + unit)
		c.BindTexture(TEXTURE_2D, s.textures[unit])
		c.BindTexture(TEXTURE_2D_ARRAY, s.arrays[unit])
		c.bindSampler(unit, s.samplers[unit])
	}
	c.ActiveTexture(s.activeTexture)
	c.Viewport(s.viewport)
	c.Scissor(s.scissor)

	c.EnableBlend(s.blends)
	c.BlendFunc(s.blend)
	c.blendEquation(s.equations)
	c.ColorMask(s.colorMask)
	c.DepthMask(s.depthMask)
	c.DepthFunc(s.depthFunc)
	c.setDepthRange(s.depthRange)
}
