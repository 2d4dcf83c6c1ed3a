package drawable

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/slotset"
	"github.com/multiplane2d/multiplane/render"
)

// bakedGrid is a picture of the cells of a regular grid, as one camera sees them.
// Each pixel holds the texel that its cell's quad would sample there. So a grid of tiny cells
// costs a frame one quad, and editing a cell costs that cell.
type bakedGrid struct {
	image   uint32 // 0 while it is not in use
	layout  gridLayout
	bounds  image.Rectangle // the pixels of the screen that the image stands for
	covered image.Rectangle // the box round the cells' quads
	sources []Image
}

func (b *bakedGrid) inUse() bool { return b.image != 0 }

func (b *bakedGrid) clear(table *images.Table) {
	if b.inUse() {
		table.Release(b.image)
		*b = bakedGrid{sources: b.sources[:0]}
	}
}

// send sends the quad that shows the picture, in the resolver's style.
func (b *bakedGrid) send(r *resolver) {
	if !b.covered.Empty() {
		r.picture(b.covered.Min, b.image, b.covered.Sub(b.bounds.Min))
	}
}

func (b *bakedGrid) sourcesChanged(table *images.Table) bool {
	return slices.ContainsFunc(b.sources, func(h Image) bool {
		e := table.Find(h.handle)
		return e == nil || e.Reshaped() || table.Edited(e)
	})
}

// baker is the sink that paints the quads of a grid's cells.
type baker struct {
	table    *images.Table
	grid     *bakedGrid
	pix      []render.Pixel
	resolver *resolver
	mode     bakeMode

	last      image.Rectangle // the box of the last quad
	metTarget bool

	seen          slotset.Set // the slots of the grid's sources
	noteSource    func(Image) // made once, since a method value would allocate
	columns, rows []tap
	tapped        []render.Pixel // the texels that they count in
	tappedStride  int

	byRows rowBaker
}

type bakeMode uint8

const (
	paintAll     bakeMode = iota // All the picture counts as changed already.
	paintPatches                 // Each quad is a change of its own.
	readTaps                     // Nothing is painted: see bakeRepeat.
)

// update brings a picture up to date for the grid that r has begun. It returns false if a cell
// shows a render target, whose pixels only a renderer has.
func (b *baker) update(baked *bakedGrid, r *resolver, g *grid, slot uint32, m *model, plain bool, counts *shortcuts) bool {
	if b.noteSource == nil {
		b.noteSource = b.addSource
	}
	b.table, b.grid, b.resolver, b.metTarget = m.resources.imageTable(), baked, r, false
	r.redirect(b, b.noteSource)
	defer b.finish()

	if baked.inUse() && baked.layout == r.gridLayout() && !baked.sourcesChanged(b.table) {
		if g.isRepeat() {
			return true
		}
		edits, complete := g.edits.editsAt(m.slots.now())
		if complete && b.editCells(r, g, edits) {
			counts.bakedCellsEdited += len(edits)
			return !b.metTarget
		}
		b.forgetSeen()
	}

	counts.baked++
	baked.layout, baked.bounds = r.gridLayout(), r.gridPixels()
	baked.covered, baked.sources = image.Rectangle{}, baked.sources[:0]
	if !baked.inUse() {
		baked.image = b.table.AddInternal()
	}
	b.table.Resize(baked.image, baked.bounds.Size(), false)
	b.pix = b.table.Repaint(baked.image, image.Rectangle{Max: baked.bounds.Size()})
	clear(b.pix)
	b.mode = paintAll
	if g.isRepeat() {
		b.addSource(m.slots.placement(slot).Image)
	}
	switch {
	case g.isRepeat() && g.upright:
		b.bakeRepeat(r, g)
	case !g.isRepeat() && !plain && b.byRows.bake(r, g, baked, b.pix, b.table):
		counts.bakedByRows++
	default:
		r.sendGrid(true)
	}
	return !b.metTarget
}

func (b *baker) finish() {
	b.forgetSeen()
	b.grid, b.pix, b.tapped = nil, nil, nil
}

func (b *baker) forgetSeen() {
	for _, h := range b.grid.sources {
		b.seen.Grow(int(h.handle.Slot()))
		b.seen.Take(h.handle.Slot())
	}
}

func (b *baker) addSource(h Image) {
	if h == (Image{}) {
		return
	}
	slot := h.handle.Slot()
	b.seen.Grow(int(slot))
	// A stale handle may share its slot with a live one. Listing any is enough to bake again.
	known := b.seen.Take(slot)
	b.seen.Add(slot)
	if !known || b.table.Find(h.handle) == nil && b.grid.sources[len(b.grid.sources)-1] != h {
		b.grid.sources = append(b.grid.sources, h)
	}
}

// editCells paints some cells of tiles again. It returns false if all must be.
func (b *baker) editCells(r *resolver, g *grid, cells []image.Point) bool {
	if len(cells) == 0 {
		return true
	}
	if g.byPixel() {
		return false
	}
	for _, h := range b.grid.sources {
		b.seen.Grow(int(h.handle.Slot()))
		b.seen.Add(h.handle.Slot())
	}
	b.mode = paintPatches
	reach := 0
	if g.seams.on { // The cells round an edited one mix in its edge.
		reach = 1
	}
	for _, cell := range cells {
		for row := cell.Y - reach; row <= cell.Y+reach; row++ {
			for column := cell.X - reach; column <= cell.X+reach; column++ {
				if !b.editCell(r, g, float64(column), float64(row)) {
					return false
				}
			}
		}
	}
	return true
}

func (b *baker) editCell(r *resolver, g *grid, column, row float64) bool {
	if !g.columns.holds(column) || !g.rows.holds(row) {
		return true
	}
	b.last = image.Rectangle{}
	r.sendBlank(column, row)
	erased := b.last
	b.last = image.Rectangle{}
	r.sendCell(0, column, row)
	// A cell that is now empty may have been all that reached the edge of the covered box.
	return b.last == erased || erased.In(b.grid.covered.Inset(1))
}

// put paints what a quad samples. A solid one erases.
func (b *baker) put(_ int, q *render.Quad, d *render.Detail) {
	if b.table.At(q.Image).IsTarget() {
		b.metTarget = true
		return
	}
	anchor, bounds := b.resolver.anchor(q), b.grid.bounds
	b.last = q.Bounds(anchor).Intersect(bounds)
	erases := q.Features&render.Solid != 0
	if !erases {
		b.grid.covered = b.grid.covered.Union(b.last)
	}
	switch b.mode {
	case readTaps:
		b.readTaps(q, d, anchor)
		return
	case paintPatches:
		b.pix = b.table.Repaint(b.grid.image, b.last.Sub(bounds.Min))
	}

	texels, stride := b.resolver.pixelsOf(q)
	for y := b.last.Min.Y; y < b.last.Max.Y; y++ {
		row := b.pix[(y-bounds.Min.Y)*bounds.Dx():]
		for x := b.last.Min.X; x < b.last.Max.X; x++ {
			dx, dy := x-anchor.X, y-anchor.Y
			switch {
			case q.Features&render.Edged != 0 && !d.Covers(dx, dy):
			case erases:
				row[x-bounds.Min.X] = 0
			default:
				row[x-bounds.Min.X] = q.Sample(d, texels, stride, dx, dy)
			}
		}
	}
}

// tap is the two columns or rows of texels that a column or a row of pixels mixes.
type tap struct {
	first, second uint16
	weight        uint8 // of the second, out of 256
	covered       bool
}

// bakeRepeat paints an upright repeat. All its cells show one image, so what a pixel samples
// across depends only on its column, and down only on its row. One row of cells and one
// column therefore say everything.
func (b *baker) bakeRepeat(r *resolver, g *grid) {
	size := b.grid.bounds.Size()
	b.columns = grow.To(b.columns[:0], size.X)
	b.rows = grow.To(b.rows[:0], size.Y)
	b.mode = readTaps
	for y := 0; y < g.rows.len() && b.grid.covered.Empty() && !b.metTarget; y++ {
		row, _ := g.rows.cell(y)
		readRows := false
		for x := range g.columns.len() {
			column, _ := g.columns.cell(x)
			r.sendCell(0, column, row)
			if !readRows && !b.grid.covered.Empty() {
				b.readColumn(r, g, column)
				readRows = true
			}
		}
	}
	if b.metTarget {
		return
	}

	// A small image has few different rows, and each comes round again soon.
	const lookBack = 16
	texels, stride := b.tapped, b.tappedStride
	for y, down := range b.rows {
		if !down.covered {
			continue
		}
		out := b.pix[y*size.X:][:size.X]
		recent := max(y-lookBack, 0)
		if same := slices.Index(b.rows[recent:y], down); same >= 0 {
			copy(out, b.pix[(recent+same)*size.X:])
			continue
		}
		top, bottom := texels[int(down.first)*stride:], texels[int(down.second)*stride:]
		for x, across := range b.columns {
			if across.covered {
				upper := render.Lerp(top[across.first], top[across.second], uint32(across.weight))
				lower := render.Lerp(bottom[across.first], bottom[across.second], uint32(across.weight))
				out[x] = render.Lerp(upper, lower, uint32(down.weight))
			}
		}
	}
}

func (b *baker) readColumn(r *resolver, g *grid, column float64) {
	for y := range g.rows.len() {
		row, _ := g.rows.cell(y)
		r.sendCell(0, column, row)
	}
}

func (b *baker) readTaps(q *render.Quad, d *render.Detail, anchor image.Point) {
	bounds, first := b.grid.bounds, b.last.Min.Sub(anchor)
	b.tapped, b.tappedStride = b.resolver.pixelsOf(q)
	for x := b.last.Min.X; x < b.last.Max.X; x++ {
		b.columns[x-bounds.Min.X], _ = tapsAt(q, d, x-anchor.X, first.Y)
	}
	for y := b.last.Min.Y; y < b.last.Max.Y; y++ {
		_, b.rows[y-bounds.Min.Y] = tapsAt(q, d, first.X, y-anchor.Y)
	}
}

// tapsAt returns what a quad samples at (dx, dy) from its anchor.
func tapsAt(q *render.Quad, d *render.Detail, dx, dy int) (across, down tap) {
	x, y := dx, dy
	var right, lower uint32
	switch q.Features & (render.Mapped | render.Linear) {
	case render.Mapped:
		x, y = d.Mapping.Nearest(dx, dy, q.Src.Dx(), q.Src.Dy())
	case render.Mapped | render.Linear:
		x, y, right, lower = d.Mapping.Linear(dx, dy, q.Src.Dx(), q.Src.Dy())
	}
	left, top := q.Src.X0+uint16(x), q.Src.Y0+uint16(y)
	return tap{left, min(left+1, q.Src.X1-1), uint8(right), true}, tap{top, min(top+1, q.Src.Y1-1), uint8(lower), true}
}
