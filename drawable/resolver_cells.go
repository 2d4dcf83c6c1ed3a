package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
)

func (g *grid) cellArea(column, row float64) geom.Area {
	x0, x1 := g.columns.edges(column)
	y0, y1 := g.rows.edges(row)
	return geom.Area{X0: x0, Y0: y0, X1: x1, Y1: y1}
}

func (r *resolver) sendCell(part int, column, row float64) {
	g := &r.grid
	cell := g.cellArea(column, row)
	t, ok := r.cellTexture(column, row)
	if !ok {
		return
	}
	size := geom.V(g.columns.size, g.rows.size)
	switch {
	case g.isRepeat():
		r.sendRepeatCell(part, cell, size)
	case g.seams.on:
		r.sendSeamlessTile(part, image.Pt(int(column), int(row)), cell, t)
	default:
		r.sendTile(part, cell, size, t)
	}
}

// sendStandIn sends to another sink the quad that a cell of tiles would have if it showed t.
// That of a bordered cell counts in the texels of the bordered copy, which is not made.
func (r *resolver) sendStandIn(sink quadSink, column, row float64, t quad.Texture) {
	g, usual := &r.grid, r.sink
	r.sink = sink
	if g.seams.on {
		t.Src.X1, t.Src.Y1 = t.Src.X1+2, t.Src.Y1+2
		r.sendRect(0, g.cellArea(column, row), t, t.All().Padded(-1))
	} else {
		r.sendTile(0, g.cellArea(column, row), geom.V(g.columns.size, g.rows.size), t)
	}
	r.sink = usual
}

// sendRepeatCell sends what the repeat's edges leave of a cell, which has the given size but for rounding.
func (r *resolver) sendRepeatCell(part int, cell geom.Area, size geom.Vec) {
	g := &r.grid
	a, all := cell.Intersect(g.whole), g.block.All()
	shown := geom.Between(a.Min().Minus(cell.Min()), size.Minus(cell.Max().Minus(a.Max())))
	// The block may be a copy of the image at another size.
	scale := geom.V(all.X1/size.X, all.Y1/size.Y)
	uv := geom.Between(shown.Min().Times(scale), shown.Max().Times(scale)).Intersect(all)
	switch {
	case uv.Empty(): // Far out, rounding is larger than a cell.
	case g.seams.on && r.canBorder(g.block):
		r.sendSeamlessRepeat(part, cell, a, uv)
	case uv == all:
		r.sendTile(part, a, size, g.block)
	default:
		r.sendRect(part, a, g.block, uv)
	}
}

// sendTile sends all of t over an area, which has the given size but for rounding.
func (r *resolver) sendTile(part int, a geom.Area, size geom.Vec, t quad.Texture) {
	all := t.All()
	if r.grid.copying && all.Max() == size && t.Flip == 0 && !t.Transpose {
		r.send(part, r.maker.Copy(&r.quad, a.Min().Plus(r.grid.base), t.Image, t.Src))
	} else {
		r.sendRect(part, a, t, all)
	}
}

// cellTexture returns what a cell shows, or false if it is empty.
func (r *resolver) cellTexture(column, row float64) (quad.Texture, bool) {
	if r.grid.isRepeat() {
		return r.grid.block, true
	}
	if tile := r.grid.tileAt(int(column), int(row)); tile != nil {
		return r.tileTexture(tile, geom.V(r.grid.columns.size, r.grid.rows.size))
	}
	return quad.Texture{}, false
}

// tileAt returns nil for a cell that no tile just fills. Rounding can reach one cell too far.
func (g *grid) tileAt(column, row int) *Tile {
	if g.tileMap != nil {
		if number := g.tileMap.cells.at(&g.cursor, column, row); number != 0 {
			if entry := g.tileMap.use(number); entry.fills {
				return &entry.Tile
			}
		}
		return nil
	}
	index := row*g.tiles.Columns + column
	if uint(column) >= uint(g.tiles.Columns) || uint(index) >= uint(len(g.tiles.Cells)) {
		return nil
	}
	return &g.tiles.Cells[index]
}

// tileTexture returns the texels to show a tile with, at the given size.
func (r *resolver) tileTexture(tile *Tile, size geom.Vec) (quad.Texture, bool) {
	if r.onImage != nil {
		r.onImage(tile.Image)
	}
	e := r.image(tile.Image)
	if e == nil {
		return quad.Texture{}, false
	}
	t := quad.Texture{Image: e.Base(), Src: e.Src(), Flip: quad.Flip(tile.Flip & FlipXY), Transpose: tile.Transpose}
	if r.grid.filtered {
		t = r.texture(e, t, size)
	}
	return t, true
}
