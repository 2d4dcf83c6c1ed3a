package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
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
	// putJobs takes the quads that were made of the parts from first on.
	putJobs(first int, jobs []quad.Job)
	// placeParticles takes as many from first on as it can place by itself, and returns the index of the next.
	placeParticles(em *emitter, first int) (next int)
}

// copiesAtOnce is enough to hide the cost of a call.
const copiesAtOnce = 64

// copySink returns the sink, if it takes copies in bulk.
func (r *resolver) copySink() (copySink, bool) {
	sink, ok := r.sink.(copySink)
	return sink, ok && !r.plain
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
	twiceAsFar := geom.V(2, 2)
	if !geom.NearScreen(first.Times(twiceAsFar)) || !geom.NearScreen(last.Times(twiceAsFar)) {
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
