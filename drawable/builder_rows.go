package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

// rowBaker paints the picture of an upright grid of tiles a row of pixels at a time, with no quad for each cell.
//
// Among tiles with the same number of texels, what a pixel samples across depends only on its column,
// and down only on its row. So one row of quads and one column of them give every sample. The cells
// that do not follow that rule are irregular, and are sent to the baker as quads.
type rowBaker struct {
	resolver *resolver
	grid     *grid
	picture  *bakedGrid
	pix      []render.Pixel

	tiles                      laidTiles
	columnSpans, rowSpans      []pixelSpan // the pixels of each column and each row of cells
	across, down               axisSamples
	flippedAcross, flippedDown axisSamples // A flip changes how a mapping rounds, so these are no mirror images.

	cells  [3]cellRow // the row in hand and those beside it, by their numbers modulo 3
	mixed  [2]mixedRow
	caught caughtQuads
}

// largestRowBaked is the most pixels across that a cell may have. The quads of far larger ones are made in another way.
const largestRowBaked = 64

// axisSamples is what the columns or the rows of the picture sample.
type axisSamples struct {
	pixels []sample
	mixes  bool // Some sample has a weight.
}

type pixelSpan struct{ from, to int }

// sample is the two texels that a pixel mixes along one axis. The zero sample is clear.
type sample struct {
	first, second cellTexel
	weight        uint32 // of the second, out of 256
}

// cellTexel is a column or a row of texels in one cell. Cells count from firstCell.
type cellTexel struct{ cell, texel int32 }

// firstCell leaves room for a cell that is always empty, and for the neighbour of the first in view.
const firstCell = 2

// cellRow has the place of each cell's tile among the laid ones.
type cellRow struct {
	places []int32
	flips  []Flip // that are still to be applied
	// These count the cells that are not empty, and those that are regular and need no flip.
	filled, ordinary int
}

// mixedRow is a row of texels that has been sampled across.
type mixedRow struct {
	of  cellTexel
	pix []render.Pixel
}

// bake paints into a clear picture. It returns false, and paints nothing, if the grid does not suit it.
func (b *rowBaker) bake(r *resolver, g *grid, picture *bakedGrid, pix []render.Pixel, table *images.Table) bool {
	if !g.upright || g.cellSize() > largestRowBaked || !b.tiles.begin(r, g, table) {
		return false
	}
	b.resolver, b.grid, b.picture, b.pix = r, g, picture, pix
	b.columnSpans, b.rowSpans = grow.To(b.columnSpans[:0], g.columns.len()), grow.To(b.rowSpans[:0], g.rows.len())
	b.readSamples(0, &b.across, &b.down)
	if !g.seams.on {
		b.readSamples(quad.FlipX|quad.FlipY, &b.flippedAcross, &b.flippedDown)
	}
	for i := range b.mixed {
		b.mixed[i] = mixedRow{pix: grow.Exactly(b.mixed[i].pix, picture.bounds.Dx())}
	}
	if g.seams.on {
		b.readCells(-1)
		b.readCells(0)
	}
	for row := range g.rows.len() {
		if g.seams.on {
			b.readCells(row + 1)
		} else {
			b.readCells(row)
		}
		b.paintRow(row)
	}
	b.picture, b.pix = nil, nil
	return true
}

// readSamples notes what a regular tile with a flip would sample. It goes over a row of cells that has pixels,
// and then over such a column.
func (b *rowBaker) readSamples(flip quad.Flip, across, down *axisSamples) {
	g, size, t := b.grid, b.picture.bounds.Size(), b.tiles.example
	t.Flip = flip
	*across = axisSamples{pixels: grow.To(across.pixels[:0], size.X)}
	*down = axisSamples{pixels: grow.To(down.pixels[:0], size.Y)}
	shown := -1
	for row := 0; row < g.rows.len() && shown < 0; row++ {
		for column := range g.columns.len() {
			if b.readCell(column, row, t, across, down) {
				shown = column
			}
		}
	}
	for row := 0; row < g.rows.len() && shown >= 0; row++ {
		b.readCell(shown, row, t, across, down)
	}
}

// readCell reports whether the cell has a pixel.
func (b *rowBaker) readCell(column, row int, t quad.Texture, across, down *axisSamples) bool {
	g, bounds := b.grid, b.picture.bounds
	b.caught.count = 0
	b.resolver.sendStandIn(&b.caught, g.columns.number(column), g.rows.number(row), t)
	q, d := &b.caught.quad, &b.caught.detail
	anchor := b.resolver.anchor(q).Sub(bounds.Min)
	box := q.Bounds(anchor).Intersect(image.Rectangle{Max: bounds.Size()})
	if b.caught.count == 0 || box.Empty() {
		return false
	}
	b.columnSpans[column], b.rowSpans[row] = pixelSpan{box.Min.X, box.Max.X}, pixelSpan{box.Min.Y, box.Max.Y}
	for x := box.Min.X; x < box.Max.X; x++ {
		texels, _ := tapsAt(q, d, x-anchor.X, box.Min.Y-anchor.Y)
		across.set(x, column, texels, b.tiles.size.X, g.seams.on)
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		_, texels := tapsAt(q, d, box.Min.X-anchor.X, y-anchor.Y)
		down.set(y, row, texels, b.tiles.size.Y, g.seams.on)
	}
	return true
}

// set gives a pixel the tap of a cell of so many texels. The tap of a bordered cell may reach those beside it.
func (a *axisSamples) set(pixel, cell int, t tap, texels int, bordered bool) {
	find := func(texel int) cellTexel {
		switch {
		case !bordered:
			return cellTexel{int32(firstCell + cell), int32(texel)}
		case texel == 0:
			return cellTexel{int32(firstCell + cell - 1), int32(texels - 1)}
		case texel > texels:
			return cellTexel{int32(firstCell + cell + 1), 0}
		}
		return cellTexel{int32(firstCell + cell), int32(texel - 1)}
	}
	a.pixels[pixel] = sample{find(int(t.first)), find(int(t.second)), uint32(t.weight)}
	a.mixes = a.mixes || t.weight != 0
}

func (b *rowBaker) cellRow(row int) *cellRow { return &b.cells[(firstCell+row)%len(b.cells)] }

func (b *rowBaker) readCells(row int) {
	g, into := b.grid, b.cellRow(row)
	length := firstCell + g.columns.len() + 1
	*into = cellRow{places: grow.To(into.places[:0], length), flips: grow.To(into.flips[:0], length)}
	first, end := 0, g.columns.len()
	if g.seams.on {
		first, end = first-1, end+1
	}
	y := int(g.rows.number(row))
	for column := first; column < end; column++ {
		tile := g.tileAt(int(g.columns.number(column)), y)
		if tile == nil || tile.Image == (Image{}) {
			continue
		}
		place, flip := b.tiles.find(tile)
		into.places[firstCell+column], into.flips[firstCell+column] = place, flip
		into.filled++
		if place != irregularTile && flip == 0 {
			into.ordinary++
		}
	}
}

// paintRow paints a row of cells. If most of them are ordinary, it paints as if all were, and then mends the rest.
func (b *rowBaker) paintRow(row int) {
	cells, columns, bordered := b.cellRow(row), b.grid.columns.len(), b.grid.seams.on
	if cells.filled == 0 {
		return
	}
	b.cover(row)
	inBulk := 2*cells.ordinary > columns
	if inBulk {
		b.paintInBulk(row)
	}
	if inBulk && !b.needsMending(cells) {
		return
	}
	for column := range columns {
		place := cells.places[firstCell+column]
		if inBulk && bordered && !isRegular(place) {
			b.erase(column, row) // Its neighbours have run into it.
		}
		if place == emptyTile {
			continue
		}
		switch besideEmpty, besideIrregular := b.surroundings(column); {
		case place == irregularTile || besideIrregular:
			b.resolver.sendCell(0, b.grid.columns.number(column), b.grid.rows.number(row))
		case !inBulk || besideEmpty || cells.flips[firstCell+column] != 0:
			b.paintCell(column, row)
		}
	}
}

func (b *rowBaker) needsMending(cells *cellRow) bool {
	if !b.grid.seams.on {
		return cells.ordinary < cells.filled
	}
	const neighbours = 2
	return min(b.cells[0].ordinary, b.cells[1].ordinary, b.cells[2].ordinary) < b.grid.columns.len()+neighbours
}

// surroundings reports what lies round a cell of the row in hand, as far as that matters to it.
func (b *rowBaker) surroundings(column int) (empty, irregular bool) {
	if !b.grid.seams.on {
		return false, false
	}
	for i := range b.cells {
		for _, place := range b.cells[i].places[firstCell+column-1:][:3] {
			empty, irregular = empty || place == emptyTile, irregular || place == irregularTile
		}
	}
	return empty, irregular
}

// cover widens the picture's covered box by the first and the last regular cell of a row that has a pixel.
func (b *rowBaker) cover(row int) {
	places, down := b.cellRow(row).places[firstCell:], b.rowSpans[row]
	add := func(column int) bool {
		across := b.columnSpans[column]
		if !isRegular(places[column]) || across.from == across.to {
			return false
		}
		b.picture.covered = b.picture.covered.Union(image.Rect(across.from, down.from, across.to, down.to).Add(b.picture.bounds.Min))
		return true
	}
	first, last := 0, len(b.columnSpans)-1
	for first <= last && !add(first) {
		first++
	}
	for last > first && !add(last) {
		last--
	}
}

func (b *rowBaker) pixelRow(y int) []render.Pixel {
	width := b.picture.bounds.Dx()
	return b.pix[y*width:][:width]
}

func (b *rowBaker) erase(column, row int) {
	across, down := b.columnSpans[column], b.rowSpans[row]
	for y := down.from; y < down.to; y++ {
		clear(b.pixelRow(y)[across.from:across.to])
	}
}

func (b *rowBaker) paintInBulk(row int) {
	for y := b.rowSpans[row].from; y < b.rowSpans[row].to; y++ {
		out, s := b.pixelRow(y), b.down.pixels[y]
		if s.weight == 0 {
			b.mixAcross(out, s.first)
			continue
		}
		upper, lower := b.mixedRow(s.first)[:len(out)], b.mixedRow(s.second)[:len(out)]
		for x := range out {
			out[x] = render.Lerp(upper[x], lower[x], s.weight)
		}
	}
}

// mixedRow keeps two rows of texels, since the next row of pixels mostly needs one of them again.
func (b *rowBaker) mixedRow(texels cellTexel) []render.Pixel {
	kept := &b.mixed[(int(texels.cell)*b.tiles.size.Y+int(texels.texel))%len(b.mixed)]
	if kept.of != texels {
		kept.of = texels
		b.mixAcross(kept.pix, texels)
	}
	return kept.pix
}

func (b *rowBaker) mixAcross(out []render.Pixel, row cellTexel) {
	places := b.cellRow(int(row.cell) - firstCell).places
	texels, samples := b.tiles.texels[int(row.texel)*b.tiles.size.X:], b.across.pixels[:len(out)]
	if !b.across.mixes {
		for x := range out {
			only := &samples[x].first
			out[x] = texels[places[only.cell]+only.texel]
		}
		return
	}
	for x := range out {
		s := &samples[x]
		out[x] = render.Lerp(texels[places[s.first.cell]+s.first.texel], texels[places[s.second.cell]+s.second.texel], s.weight)
	}
}

// paintCell paints a regular cell that has no irregular neighbour. Beside an empty one it follows
// the rules of [neighborhood.paint].
func (b *rowBaker) paintCell(column, row int) {
	here, across, down := b.cellRow(row), b.across.pixels, b.down.pixels
	own := firstCell + column
	if here.flips[own]&FlipX != 0 {
		across = b.flippedAcross.pixels
	}
	if here.flips[own]&FlipY != 0 {
		down = b.flippedDown.pixels
	}
	width, columns := int32(b.tiles.size.X), b.columnSpans[column]
	for y := b.rowSpans[row].from; y < b.rowSpans[row].to; y++ {
		out, v := b.pixelRow(y), down[y]
		upper, lower := b.cellRow(int(v.first.cell)-firstCell).places, b.cellRow(int(v.second.cell)-firstCell).places
		if upper[own] == emptyTile {
			upper, v.first = lower, v.second
		} else if lower[own] == emptyTile {
			lower, v.second = upper, v.first
		}
		upperTexels, lowerTexels := b.tiles.texels[v.first.texel*width:], b.tiles.texels[v.second.texel*width:]
		for x := columns.from; x < columns.to; x++ {
			u := across[x]
			if here.places[u.first.cell] == emptyTile {
				u.first = u.second
			} else if here.places[u.second.cell] == emptyTile {
				u.second = u.first
			}
			topLeft, topRight := upperTexels[upper[u.first.cell]+u.first.texel], upperTexels[upper[u.second.cell]+u.second.texel]
			if u.weight == 0 && v.weight == 0 && !b.grid.seams.on {
				out[x] = topLeft
				continue
			}
			bottomLeft, bottomRight := lowerTexels[lower[u.first.cell]+u.first.texel], lowerTexels[lower[u.second.cell]+u.second.texel]

			// Only the cell across a corner can still be empty. It takes half of each of the two beside it.
			const half = 128
			switch emptyTile {
			case upper[u.first.cell]:
				topLeft = render.Lerp(topRight, bottomLeft, half)
			case upper[u.second.cell]:
				topRight = render.Lerp(topLeft, bottomRight, half)
			case lower[u.first.cell]:
				bottomLeft = render.Lerp(topLeft, bottomRight, half)
			case lower[u.second.cell]:
				bottomRight = render.Lerp(topRight, bottomLeft, half)
			}
			out[x] = render.Lerp(render.Lerp(topLeft, topRight, u.weight), render.Lerp(bottomLeft, bottomRight, u.weight), v.weight)
		}
	}
}
