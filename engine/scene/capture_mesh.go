package scene

import (
	"slices"
	"unicode/utf8"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func (c *capture) defineGeometry(h drawable.Geometry) {
	m, _ := c.sys.Mesh(h) // empty if it was released
	c.key(h.String()).open('{')
	c.mesh(m)
	c.close('}')
}

func (c *capture) mesh(m drawable.Mesh) {
	c.key("vertices").open('[')
	for _, v := range m.Vertices {
		c.line().open('{')
		c.key("position").numbers(v.X, v.Y)
		c.optionalPair("uv", v.U, v.V, 0)
		c.paint(drawable.Factor{}, v.Color, render.Normal)
		c.close('}')
	}
	c.close(']')
	if len(m.Indices) > 0 {
		c.key("indices").open('[')
		for _, i := range m.Indices {
			c.number(float64(i))
		}
		c.close(']')
	}
	// JSON cannot hold such a name, and no shader can declare it.
	attributes := slices.DeleteFunc(m.Attributes, func(a drawable.Attribute) bool { return !utf8.ValidString(a.Name) })
	if len(attributes) > 0 {
		c.key("attributes").open('{')
		for _, a := range attributes {
			c.line().key(a.Name).floats(a.Values)
		}
		c.close('}')
	}
	c.optionalFlag("streaming", m.Streaming)
}
