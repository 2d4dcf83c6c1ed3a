package scene

import "github.com/multiplane2d/multiplane/drawable"

func (c *capture) path(p *drawable.Path) {
	c.key("d").string(p.Contours.String())
	c.pathPaint("fill", p.Fill)
	c.optionalString("rule", ruleWords()[p.Rule], ruleWords()[0])
	c.pathPaint("stroke", p.Stroke)
	c.optionalNumber("width", p.Width.Value(), 1)
	c.optionalString("cap", capWords()[p.Cap], capWords()[0])
	c.optionalString("join", joinWords()[p.Join], joinWords()[0])
	c.optionalNumber("miter_limit", p.MiterLimit, 0)
	if len(p.Dash) > 0 {
		c.key("dash").numbers(p.Dash...)
	}
	c.optionalNumber("dash_offset", p.DashOffset, 0)
	c.optionalFlag("hard_edges", p.HardEdges)
}

func (c *capture) pathPaint(key string, paint drawable.Paint) {
	switch p := paint.(type) {
	case drawable.Color:
		c.key(key).color(p.NRGBA())
	case drawable.LinearGradient:
		c.key(key).open('{')
		c.key("from").numbers(p.X0, p.Y0)
		c.key("to").numbers(p.X1, p.Y1)
		c.stops(p.Stops)
		c.close('}')
	case drawable.RadialGradient:
		c.key(key).open('{')
		c.key("center").numbers(p.X, p.Y)
		c.key("radius").number(p.Radius)
		c.stops(p.Stops)
		c.close('}')
	}
}

func (c *capture) stops(stops []drawable.Stop) {
	c.key("stops").open('[')
	for _, s := range stops {
		c.open('{')
		c.key("at").number(s.At)
		c.key("color").color(s.Color.NRGBA())
		c.close('}')
	}
	c.close(']')
}
