package scene

import "github.com/multiplane2d/multiplane/drawable"

func (c *capture) tileMap(m drawable.TileMap) {
	c.key("cell_size").numbers(m.CellWidth, m.CellHeight)
	c.optionalString("layout", layoutWords()[m.Layout], layoutWords()[0])
	c.optionalNumber("side", m.Side, 0)
	c.optionalFlag("shift_even", m.ShiftEven)
	c.optionalString("order", flipWords()[m.Order], flipWords()[0])
	c.key("palette").open('[')
	for _, t := range m.Palette {
		c.line().open('{')
		c.image("image", t.Image)
		c.optionalFlag("transpose", t.Transpose)
		c.flip(t.Flip)
		c.optionalPair("position", t.X, t.Y, 0)
		c.optionalPair("size", t.Width, t.Height, 0)
		c.optionalNumber("rotation", t.Rotation, 0)
		c.optionalNumber("opacity", min(max(t.Opacity.Value(), 0), 1), 1)
		c.close('}')
	}
	c.close(']')
	c.key("chunks").open('[')
	for _, chunk := range m.Chunks {
		c.line().open('{')
		c.key("at").numbers(float64(chunk.Column), float64(chunk.Row))
		c.key("columns").integer(chunk.Columns)
		c.key("cells").open('[')
		for _, number := range chunk.Cells {
			c.integer(int(number))
		}
		c.close(']')
		c.close('}')
	}
	c.close(']')
}
