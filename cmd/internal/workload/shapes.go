package workload

import (
	"image"
	"math"

	"github.com/multiplane2d/multiplane/drawable"
)

// spreadShapes scatters n shapes of a size, each with one of the pictures.
func (b *builder) spreadShapes(n int, size image.Point, pictures []*image.RGBA, shape func(*style, image.Point)) {
	styles := b.addStyles(pictures, drawable.Props{})
	for _, i := range styles {
		st := &b.styles[i]
		shape(st, st.extent)
		st.extent = size
	}
	b.scatter(n, styles, b.screen())
}

// spreadSolids scatters n shapes in many colours, half of them translucent.
func (b *builder) spreadSolids(n int, size image.Point, shape func() drawable.Shape) {
	var styles []int
	for i := range 16 {
		c := shade(b.hue(), 1)
		styles = append(styles, len(b.styles))
		b.styles = append(b.styles, style{
			image: -1, shape: shape(), extent: size,
			look: drawable.Props{Color: drawable.RGBA(c.R, c.G, c.B, uint8(255-i%2*100))},
		})
	}
	b.scatter(n, styles, b.screen())
}

func rects(b *builder, n int, size image.Point) {
	b.spreadSolids(n, size, func() drawable.Shape { return drawable.Rect{Width: float64(size.X), Height: float64(size.Y)} })
}

func lines(b *builder, n int, size image.Point) {
	size, b.warped = size.Mul(2), true
	w, h := float64(size.X), float64(size.Y)
	b.spreadSolids(n, size, func() drawable.Shape {
		t := b.random.Float64()
		return drawable.Line{X0: t * w, X1: (1 - t) * w, Y1: h, Thickness: drawable.Times(max(2, w/32))}
	})
}

func nineSlices(b *builder, n int, size image.Point) {
	b.warped = true
	b.spreadShapes(n, size, b.pictures(8, size.Mul(3).Div(4)), func(st *style, picture image.Point) {
		x, y := min(picture.X, size.X)/3, min(picture.Y, size.Y)/3
		st.shape = drawable.NineSlice{Width: float64(size.X), Height: float64(size.Y), Left: x, Top: y, Right: x, Bottom: y}
	})
}

func repeats(b *builder, n int, size image.Point) {
	b.spreadShapes(n, size, b.pictures(8, size.Mul(2).Div(5)), func(st *style, _ image.Point) {
		st.shape = drawable.Repeat{Width: float64(size.X), Height: float64(size.Y), OffsetX: 3, OffsetY: 2}
	})
}

// meshes draws each picture on a rippled grid, with every other vertex in a colour.
func meshes(accent drawable.Color) feature {
	return func(b *builder, n int, size image.Point) {
		b.warped = true
		cells := 1 + size.X/32
		b.spreadShapes(n, size, b.pictures(8, size), func(st *style, picture image.Point) {
			var mesh drawable.Mesh
			for i := range (cells + 1) * (cells + 1) {
				column, row := i%(cells+1), i/(cells+1)
				u, v := float64(column)/float64(cells), float64(row)/float64(cells)
				vertex := drawable.Vertex{
					X: (0.1 + 0.8*u + 0.1*math.Sin(5*v)) * float64(size.X), U: u * float64(picture.X),
					Y: (0.1 + 0.8*v + 0.1*math.Sin(4*u)) * float64(size.Y), V: v * float64(picture.Y),
				}
				if (column+row)%2 == 0 {
					vertex.Color = accent
				}
				mesh.Vertices = append(mesh.Vertices, vertex)
				if column < cells && row < cells {
					top, bottom := uint32(i), uint32(i+cells+1)
					mesh.Indices = append(mesh.Indices, top, top+1, bottom, top+1, bottom+1, bottom)
				}
			}
			st.shape = mesh
		})
	}
}
