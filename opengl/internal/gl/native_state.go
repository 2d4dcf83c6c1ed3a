//go:build cgo

package gl

import "github.com/go-gl/gl/v3.3-core/gl"

// ownState is what only desktop OpenGL has.
type ownState struct {
	polygonMode Enum
	swapsBytes  int32
}

func neutralOwnState() ownState { return ownState{polygonMode: gl.FILL} }

func (c *Context) ownState() ownState {
	if c.info.ES {
		return ownState{}
	}
	return ownState{Enum(c.Integer(gl.POLYGON_MODE)), int32(c.Integer(gl.UNPACK_SWAP_BYTES))}
}

func (c *Context) setOwnState(s ownState) {
	if !c.info.ES {
		gl.PolygonMode(gl.FRONT_AND_BACK, s.polygonMode)
		gl.PixelStorei(gl.UNPACK_SWAP_BYTES, s.swapsBytes)
	}
}

func (c *Context) box(name Enum) [4]int32 {
	gl.GetIntegerv(name, &c.ints[0])
	return c.ints
}

func (c *Context) object(name Enum) Object          { return Object(c.Integer(name)) }
func (c *Context) isEnabled(name Enum) bool         { return gl.IsEnabled(name) }
func (c *Context) pixelStore(name Enum, x int32)    { gl.PixelStorei(name, x) }
func (c *Context) bindBuffer(target Enum, o Object) { gl.BindBuffer(target, o) }
func (c *Context) bindRenderbuffer(o Object)        { gl.BindRenderbuffer(RENDERBUFFER, o) }
func (c *Context) bindSampler(unit Enum, o Object)  { gl.BindSampler(unit, o) }
func (c *Context) blendEquation(e [2]Enum)          { gl.BlendEquationSeparate(e[0], e[1]) }

func (c *Context) colorMask() [4]bool {
	gl.GetBooleanv(COLOR_WRITEMASK, &c.bools[0])
	return c.bools
}

// ColorMask leaves a caller's other draw buffers alone, where it can.
func (c *Context) ColorMask(m [4]bool) {
	if c.info.ES {
		gl.ColorMask(m[0], m[1], m[2], m[3])
	} else {
		gl.ColorMaski(0, m[0], m[1], m[2], m[3])
	}
}

func (c *Context) depthRange() [2]float64 {
	if c.info.ES {
		gl.GetFloatv(DEPTH_RANGE, &c.floats[0])
		return [2]float64{float64(c.floats[0]), float64(c.floats[1])}
	}
	gl.GetDoublev(DEPTH_RANGE, &c.doubles[0])
	return c.doubles
}

func (c *Context) setDepthRange(r [2]float64) {
	if c.info.ES {
		gl.DepthRangef(float32(r[0]), float32(r[1]))
	} else {
		gl.DepthRange(r[0], r[1])
	}
}
