package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Most particles and tiles are plain copies. Sending those one at a time would cost several
// times their arithmetic in calls, so they go in bulk to a sink that can take them so.

// copyPart is a part that shows all of an image that is no render target, and is only moved.
type copyPart struct {
	number int32
	x, y   int32 // its first pixel, which reaches the wanted ones
	image  uint32
	src    render.Box
	color  render.Pixel
	blend  render.Blend
}

type copySink interface {
	putCopies(parts []copyPart)
}

// copiesAtOnce is enough to hide the cost of a call.
const copiesAtOnce = 64

// copySink returns the sink, if it takes copies in bulk.
func (r *resolver) copySink() (copySink, bool) {
	sink, ok := r.sink.(copySink)
	return sink, ok && !r.plain
}

// sendParticleCopies sends the particles from first on, up to one that is no plain copy, and
// returns the index of that. The drawable's own space must be the maker's parent, and only moved.
func (r *resolver) sendParticleCopies(sink copySink, list []Particle, first int, p *placement, paint render.Pixel, blend render.Blend) int {
	m, table := &r.maker, r.model.resources.imageTable()
	origin, snap := p.origin(), r.scope.snap
	i, count := first, 0
	for ; i < len(list); i++ {
		c := &list[i]
		e := table.Find(c.imageOr(p.Image).handle)
		if !c.onlyMoved() || e == nil || e.IsTarget() || e.Empty() || c.Blend >= render.BlendCount {
			break
		}
		corner := geom.V(c.X, c.Y)
		if snap {
			corner = corner.Rounded()
		}
		corner = corner.Minus(m.Parent.Near).Minus(origin.Times(e.Extent())).Plus(m.Parent.At)
		if !geom.NearScreen(corner) {
			break
		}
		part := &r.copies[count%copiesAtOnce]
		part.color, part.blend = paint, blend
		if c.Blend != render.Normal {
			part.blend = c.Blend
		}
		x, y, src := geom.PixelAfter(corner.X), geom.PixelAfter(corner.Y), e.Src()
		part.number, part.x, part.y, part.image, part.src = int32(i), int32(x), int32(y), e.Base(), src
		shows := geom.Reaches(x, y, src.Dx(), src.Dy(), &m.Wanted)
		if c.Color != (Color{}) || c.Opacity != (Factor{}) {
			if !geom.Finite(c.Opacity.Value()) {
				break
			}
			part.color = c.Color.factor(c.Opacity).Times(paint)
		}
		if shows && part.color != 0 {
			count++
		}
		if count == copiesAtOnce {
			sink.putCopies(r.copies[:])
			count = 0
		}
	}
	if count > 0 {
		sink.putCopies(r.copies[:count])
	}
	return i
}

// copyColumn is a column of tiles that reaches the wanted pixels.
type copyColumn struct {
	number  int
	part, x int32
}

// sendTileCopies sends a grid of tiles that is only moved, and reports whether it is one.
// Where a cell lies across is then the same for all its column, and is worked out once.
func (r *resolver) sendTileCopies() bool {
	g, m := &r.grid, &r.maker
	sink, takesCopies := r.copySink()
	cellSize := geom.V(g.columns.size, g.rows.size)
	if !takesCopies || !g.copying || g.isRepeat() || g.columns.usePicked || g.rows.usePicked {
		return false
	}
	onScreen := func(column, row float64) geom.Vec {
		return g.cellArea(column, row).Min().Plus(g.base).Plus(m.Parent.At)
	}
	first := onScreen(g.columns.first, g.rows.first)
	last := onScreen(g.columns.first+g.columns.count, g.rows.first+g.rows.count)
	// With room to spare at two corners, every cell between them is near the screen too.
	if twice := geom.V(2, 2); !geom.NearScreen(first.Times(twice)) || !geom.NearScreen(last.Times(twice)) {
		return false
	}

	r.columns = r.columns[:0]
	for n := range g.columns.len() {
		column, part := g.columns.cell(n)
		r.columns = append(r.columns, copyColumn{int(column), int32(part), int32(geom.PixelAfter(onScreen(column, 0).X))})
	}
	for n := range g.rows.len() {
		row, rowPart := g.rows.cell(n)
		r.sendRowCopies(sink, int(row), int32(rowPart*g.columns.ring), geom.PixelAfter(onScreen(0, row).Y), cellSize)
	}
	return true
}

// sendRowCopies sends a row of tiles whose first pixels are at y.
func (r *resolver) sendRowCopies(sink copySink, row int, firstPart int32, y int, cellSize geom.Vec) {
	m, table := &r.maker, r.model.resources.imageTable()
	count := 0
	for _, column := range r.columns {
		tile := r.grid.tileAt(column.number, row)
		if tile == nil || tile.Image == (Image{}) {
			continue
		}
		e := table.Find(tile.Image.handle)
		isCopy := e != nil && e.Extent() == cellSize && !e.IsTarget() && tile.Flip == 0 && !tile.Transpose
		if count == copiesAtOnce || count > 0 && !isCopy {
			sink.putCopies(r.copies[:count])
			count = 0
		}
		if !isCopy {
			r.sendCell(int(firstPart+column.part), float64(column.number), float64(row))
			continue
		}
		if src := e.Src(); geom.Reaches(int(column.x), y, src.Dx(), src.Dy(), &m.Wanted) {
			part := &r.copies[count]
			part.number, part.x, part.y = firstPart+column.part, column.x, int32(y)
			part.image, part.src, part.color, part.blend = e.Base(), src, m.Color, m.Blend
			count++
		}
	}
	if count > 0 {
		sink.putCopies(r.copies[:count])
	}
}
