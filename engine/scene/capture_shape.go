package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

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
	case drawable.Path:
		c.string("path")
		c.path(&s)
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
	case drawable.TileMap:
		c.string("tile-map")
		c.tileMap(s)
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
