package scene

import (
	"fmt"
	"image/color"
	"math"
	"slices"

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
			if c.checkSize(); c.err == nil {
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

func (c *capture) shape(shape drawable.Shape) {
	c.key("kind")
	switch s := shape.(type) {
	case drawable.Rect:
		c.string("rect")
		c.key("size").numbers(s.Width, s.Height)
	case drawable.Line:
		c.string("line")
		c.optionalPair("from", s.X0, s.Y0, 0)
		c.key("to").numbers(s.X1, s.Y1)
		c.optionalNumber("thickness", s.Thickness.Value(), 1)
	case drawable.NineSlice:
		c.string("nine-slice")
		c.key("size").numbers(s.Width, s.Height)
		c.key("borders").numbers(float64(s.Left), float64(s.Top), float64(s.Right), float64(s.Bottom))
	case drawable.Repeat:
		c.string("repeat")
		c.key("size").numbers(s.Width, s.Height)
		c.optionalPair("offset", s.OffsetX, s.OffsetY, 0)
	case drawable.Tiles:
		c.string("tiles")
		c.tiles(s)
	case drawable.Particles:
		c.string("particles")
		c.particles(s.List)
	case drawable.Mesh:
		c.string("mesh")
		c.mesh(s)
	case drawable.Geometry:
		c.string("geometry")
		c.geometries.add(s)
		c.key("geometry").string(s.String())
	default:
		c.err = fmt.Errorf("a scene file cannot hold a %T", s)
	}
}

func (c *capture) tiles(t drawable.Tiles) {
	c.key("columns").integer(t.Columns)
	c.key("cell_size").numbers(t.CellWidth, t.CellHeight)
	c.key("cells").open('[')
	for i, cell := range t.Cells {
		if i%t.Columns == 0 {
			c.line()
		}
		if cell == (drawable.Tile{Image: cell.Image}) {
			c.imageName(cell.Image)
			continue
		}
		c.open('{')
		c.image("image", cell.Image)
		c.optionalFlag("transpose", cell.Transpose)
		c.flip(cell.Flip)
		c.close('}')
	}
	c.close(']')
}

func (c *capture) particles(list []drawable.Particle) {
	c.key("particles").open('[')
	for _, p := range list {
		if !finite(p.X, p.Y, p.Scale.Value(), p.ScaleX.Value(), p.ScaleY.Value(), p.Rotation) {
			continue
		}
		// Such a particle is not drawn, yet it counts in the box that a copy mode fills.
		if !finite(p.Opacity.Value()) || p.Blend >= render.BlendCount || p.Flip > drawable.FlipXY {
			p.Opacity, p.Blend = drawable.Times(0), render.Normal
		}
		c.line().open('{')
		c.optionalPair("position", p.X, p.Y, 0)
		if p.Image != (drawable.Image{}) {
			c.image("image", p.Image)
		}
		c.optionalNumber("scale", p.Scale.Value(), 1)
		c.optionalPair("stretch", p.ScaleX.Value(), p.ScaleY.Value(), 1)
		c.flip(p.Flip)
		c.optionalNumber("rotation", p.Rotation, 0)
		c.paint(p.Opacity, p.Color, p.Blend)
		c.close('}')
	}
	c.close(']')
}

func finite(xs ...float64) bool {
	return !slices.ContainsFunc(xs, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}
