package scene

import (
	"image/color"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// drawables lists each group before what it holds. Only siblings are ever
// compared, so keeping them in order of acquisition keeps every tie.
func (c *capture) drawables() {
	children := map[drawable.ID][]drawable.ID{}
	for _, id := range c.sys.IDs() {
		parent := c.sys.Parent(id)
		children[parent] = append(children[parent], id)
	}
	var list func(parent drawable.ID)
	list = func(parent drawable.ID) {
		for _, id := range children[parent] {
			c.checkSize()
			if c.err == nil {
				c.drawable(id, parent)
				list(id)
			}
		}
	}
	list(drawable.ID{})
}

func (c *capture) drawable(id, parent drawable.ID) {
	p, _ := c.sys.Props(id) // id is alive
	scaleX, scaleY := p.ScaleX.Value()*p.Scale.Value(), p.ScaleY.Value()*p.Scale.Value()
	p.Scale, p.ScaleX, p.ScaleY = drawable.Factor{}, drawable.Times(scaleX), drawable.Times(scaleY)
	if c.judge.Set(c.judgeID, p) != nil {
		p = drawable.Props{Image: p.Image, Hidden: true} // frames skip it, and JSON has no NaN
	}
	c.line().open('{')
	c.key("name").string(id.String())
	if parent != (drawable.ID{}) {
		c.key("parent").string(parent.String())
	}
	g, isGroup := c.sys.Group(id)
	shape := c.sys.Shape(id)
	if isGroup {
		c.group(g)
	} else if shape == nil || p.Image != (drawable.Image{}) {
		c.image("image", p.Image)
	}
	c.props(&p)
	c.material(c.sys.Material(id))
	c.effects("effects", c.sys.Effects(id))
	c.effects("backdrop", c.sys.Backdrop(id))
	if shape != nil {
		c.key("shape").open('{')
		c.shape(shape)
		c.close('}')
	}
	c.close('}')
}

func (c *capture) props(p *drawable.Props) {
	c.optionalPair("position", p.X, p.Y, 0)
	c.optionalPair("origin", p.OriginX, p.OriginY, 0)
	c.optionalPair("scale", p.ScaleX.Value(), p.ScaleY.Value(), 1)
	c.optionalNumber("rotation", p.Rotation, 0)
	c.optionalPair("pivot", p.PivotX, p.PivotY, 0)
	c.flip(p.Flip)
	c.optionalNumber("z", p.Z, 0)
	c.optionalNumber("tie", float64(p.Tie), 0)
	c.paint(p.Opacity, p.Color, p.Blend)
	if p.Flash != (color.NRGBA{}) {
		c.key("flash").color(p.Flash)
	}
	if t := p.Tint; t != (drawable.Tint{}) {
		c.key("tint").open('{')
		c.key("color").color(color.NRGBA{R: t.R, G: t.G, B: t.B, A: 255})
		c.optionalNumber("amount", float64(t.Amount), 100)
		c.optionalNumber("dim", float64(t.Dim), 0)
		c.close('}')
	}
	c.optionalNumber("light", float64(p.Light), 0)
	c.optionalString("filter", filterWords()[p.Filter], filterWords()[0])
	c.optionalFlag("antialias", p.Antialias)
	c.optionalFlag("hidden", p.Hidden)
	c.optionalFlag("passthrough", p.Passthrough)
}

func (c *capture) flip(f drawable.Flip) {
	c.optionalString("flip", flipWords()[f&drawable.FlipXY], flipWords()[0])
}

func (c *capture) paint(opacity drawable.Factor, factor drawable.Color, blend render.Blend) {
	c.optionalNumber("opacity", min(max(opacity.Value(), 0), 1), 1)
	if factor != (drawable.Color{}) {
		c.key("color").color(factor.NRGBA())
	}
	c.optionalString("blend", blend.String(), render.Normal.String())
}

func (c *capture) group(g drawable.Group) {
	c.optionalFlag("group", true)
	if x, y, width, height, ok := g.Clip.Rect(); ok {
		c.key("clip").numbers(x, y, max(width, 0), max(height, 0))
	}
	if g.Mask != (drawable.Image{}) {
		c.image("mask", g.Mask)
	}
	c.optionalPair("mask_position", g.MaskX, g.MaskY, 0)
	c.optionalString("compose", composeWords()[g.Compose], composeWords()[drawable.ComposeAuto])
	c.optionalNumber("margin", float64(g.Margin), 0)
	c.optionalFlag("flatten", g.Flatten)
	c.optionalPair("parallax", g.ParallaxX.Value(), g.ParallaxY.Value(), 1)
	c.optionalFlag("fixed", g.Fixed)
	c.optionalFlag("offstage", g.Offstage)
}
