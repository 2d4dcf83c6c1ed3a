package workload

import (
	"image"
	"math"

	"golang.org/x/image/math/f64"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

func factor(c drawable.Color, opacity drawable.Factor) render.Pixel {
	return render.Premultiply(c.NRGBA()).Scale(uint32(255*opacity.Value() + 0.5))
}

func (p *Plan) sprites(list []sprite) {
	for i := range list {
		sp := &list[i]
		st := &p.scene.styles[sp.style]
		op := Op{Color: factor(st.look.Color, st.look.Opacity), Blend: st.look.Blend, Linear: st.look.Filter == drawable.Linear}
		if st.image >= 0 {
			op.Image = p.images[st.image]
		}
		switch {
		case st.tiles != nil:
			p.tiles(op, st.tiles)
		case st.shape != nil:
			p.shape(op, sp, st.shape)
		case st.look.OriginX != 0:
			op.Kind = Warp
			p.transformed(op, placed(st.extent, sp.x+p.dx, sp.y+p.dy, sp.scale.Value(), sp.scale.Value(), sp.rotation))
		default:
			p.flipped(op, sp.x, sp.y, st.look.Flip)
		}
	}
}

func (p *Plan) flipped(op Op, x, y float64, flip drawable.Flip) {
	if flip == 0 {
		p.blit(op, x, y)
		return
	}
	r := p.box(x, y, p.Surfaces[op.Image].Rect.Size())
	if flip&drawable.FlipX != 0 {
		r.Min.X, r.Max.X = r.Max.X, r.Min.X
	}
	if flip&drawable.FlipY != 0 {
		r.Min.Y, r.Max.Y = r.Max.Y, r.Min.Y
	}
	p.stretch(op, r)
}

// tiles draws the visible cells of a map that lies at the world's origin.
func (p *Plan) tiles(op Op, m *tileMap) {
	seen := p.clip.Sub(pixel(p.dx, p.dy))
	for row := seen.Min.Y / m.cell.Y; row*m.cell.Y < seen.Max.Y; row++ {
		for column := seen.Min.X / m.cell.X; column*m.cell.X < seen.Max.X; column++ {
			if cell := m.cells[row*m.columns+column]; cell.image >= 0 {
				op.Image = p.images[cell.image]
				p.flipped(op, float64(column*m.cell.X), float64(row*m.cell.Y), cell.flip)
			}
		}
	}
}

func (p *Plan) shape(op Op, sp *sprite, shape drawable.Shape) {
	x, y := sp.x+p.dx, sp.y+p.dy
	box := p.box(sp.x, sp.y, p.scene.styles[sp.style].extent)
	switch shape := shape.(type) {
	case drawable.Rect:
		op.Kind = Fill
		p.emit(op, box)
	case drawable.Repeat:
		op.Kind, op.SrcX, op.SrcY = Repeat, int32(shape.OffsetX), int32(shape.OffsetY)
		p.emit(op, box)
	case drawable.NineSlice:
		for i, piece := range ninths(box, shape) {
			op.Image = p.pieces[sp.style][i]
			if !piece.Empty() {
				p.stretch(op, piece)
			}
		}
	case drawable.Line:
		op.Kind = Polygon
		dx, dy := shape.X1-shape.X0, shape.Y1-shape.Y0
		p.transformed(op, placed(image.Pt(1, 1), x+shape.X0+dx/2, y+shape.Y0+dy/2,
			math.Hypot(dx, dy), shape.Thickness.Value(), math.Atan2(dy, dx)*180/math.Pi))
	case drawable.Mesh:
		op.Kind = Polygon
		for i := 0; i < len(shape.Indices); i += 3 {
			var corners, texels [3]f64.Vec2
			for j, index := range shape.Indices[i : i+3] {
				v := shape.Vertices[index]
				corners[j], texels[j] = f64.Vec2{x + v.X, y + v.Y}, f64.Vec2{v.U, v.V}
			}
			p.transformed(op, mapped(corners, texels))
		}
	}
}

func ninths(r image.Rectangle, borders drawable.NineSlice) (pieces [9]image.Rectangle) {
	xs := [4]int{r.Min.X, r.Min.X + borders.Left, r.Max.X - borders.Right, r.Max.X}
	ys := [4]int{r.Min.Y, r.Min.Y + borders.Top, r.Max.Y - borders.Bottom, r.Max.Y}
	for i := range pieces {
		pieces[i] = image.Rect(xs[i%3], ys[i/3], xs[i%3+1], ys[i/3+1])
	}
	return pieces
}

// cut makes a surface of each ninth of img.
func (p *Plan) cut(img *image.RGBA, borders drawable.NineSlice) (surfaces []int32) {
	for _, r := range ninths(img.Rect, borders) {
		surfaces = append(surfaces, p.surface(crop(img, r)))
	}
	return surfaces
}
