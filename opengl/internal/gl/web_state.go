//go:build js

package gl

import "syscall/js"

// ownState is what only WebGL has. Either would make an upload fail.
type ownState struct{ flips, premultiplies int32 }

const (
	unpackFlipY            = 0x9240
	unpackPremultiplyAlpha = 0x9241
)

func neutralOwnState() ownState { return ownState{} }

func (c *Context) ownState() ownState {
	return ownState{int32(c.Integer(unpackFlipY)), int32(c.Integer(unpackPremultiplyAlpha))}
}

func (c *Context) setOwnState(s ownState) {
	c.pixelStore(unpackFlipY, s.flips)
	c.pixelStore(unpackPremultiplyAlpha, s.premultiplies)
}

// readList fills list from a parameter that is an array, of which a lost context has none.
func readList[T any](c *Context, name Enum, list []T, convert func(js.Value) T) {
	if array := c.parameter(name); array.Truthy() {
		for i := range list {
			list[i] = convert(array.Index(i))
		}
	}
}

func (c *Context) box(name Enum) (b [4]int32) {
	readList(c, name, b[:], func(v js.Value) int32 { return int32(v.Int()) })
	return b
}

func (c *Context) colorMask() (m [4]bool) {
	readList(c, COLOR_WRITEMASK, m[:], js.Value.Bool)
	return m
}

func (c *Context) depthRange() (r [2]float64) {
	readList(c, DEPTH_RANGE, r[:], js.Value.Float)
	return r
}

func (c *Context) object(name Enum) Object          { return objectOf(c.parameter(name)) }
func (c *Context) isEnabled(name Enum) bool         { return c.call("isEnabled", name).Bool() }
func (c *Context) pixelStore(name Enum, x int32)    { c.call("pixelStorei", name, x) }
func (c *Context) bindBuffer(target Enum, o Object) { c.call("bindBuffer", target, valueOf(o)) }
func (c *Context) bindRenderbuffer(o Object)        { c.call("bindRenderbuffer", RENDERBUFFER, valueOf(o)) }
func (c *Context) bindSampler(unit Enum, o Object)  { c.call("bindSampler", unit, valueOf(o)) }
func (c *Context) blendEquation(e [2]Enum)          { c.call("blendEquationSeparate", e[0], e[1]) }
func (c *Context) ColorMask(m [4]bool)              { c.call("colorMask", m[0], m[1], m[2], m[3]) }
func (c *Context) setDepthRange(r [2]float64)       { c.call("depthRange", r[0], r[1]) }
