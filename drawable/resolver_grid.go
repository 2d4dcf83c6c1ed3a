package drawable

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

var errTooManyParts = fmt.Errorf("its visible parts are %w of %d", render.ErrLimit, MaxParts)

// grid is the cells of a [Tiles], a [TileMap] or a [Repeat] that may reach the wanted pixels.
type grid struct {
	// At most one of these is set, and neither for a repeat.
	tiles   *tilesForm
	tileMap *tileMapForm
	cursor  runCursor
	seams   seams
	loose   looseGrid // takes the place of the axes for a map that is not regular

	edits    *cellEdits   // nil for a repeat
	block    quad.Texture // what each cell of a repeat shows
	whole    geom.Area
	own      geom.Space
	base     geom.Vec // where the drawable's own (0, 0) lies
	copying  bool
	filtered bool // The filter is not the nearest, whatever one tile may have made of the maker's.
	upright  bool

	columns, rows axis
	// inClip is the number of cells that reach into the clip, whatever pixels are wanted.
	inClip float64
	// passedOver counts the cells that were found to have no quad without making one.
	passedOver int
	// bakeable says that painting the cells' texels into an image, and drawing that in the
	// drawable's style, gives the same picture as drawing each.
	bakeable bool
}

func (g *grid) isRepeat() bool { return g.edits == nil }

func (g *grid) isLoose() bool { return g.tileMap != nil && !g.tileMap.regular() }

// axis is the columns or the rows of a grid.
type axis struct {
	size, offset float64 // Cell 0 starts at -offset.
	first        float64 // the number of the first cell that may be wanted
	count        float64
	// picked, if it is in use, lists the only ones of those cells that can cover a pixel.
	picked    []float64
	usePicked bool
	// Parts are numbered round a ring, so that a cell keeps its number as the grid scrolls.
	ring, phase int
}

func (a *axis) cover(from, to float64) {
	a.first = math.Floor((from + a.offset) / a.size)
	a.count = math.Ceil((to+a.offset)/a.size) - a.first
}

func (a *axis) len() int {
	if a.usePicked {
		return len(a.picked)
	}
	return int(a.count)
}

// cell returns the number of the n-th cell, and its place in the ring.
func (a *axis) cell(n int) (number float64, part int) {
	if a.usePicked {
		return a.picked[n], n
	}
	part = a.phase + n
	if part >= a.ring {
		part -= a.ring
	}
	return a.first + float64(n), part
}

// number returns that of the n-th cell. Unless cells are picked, n may lie outside them.
func (a *axis) number(n int) float64 {
	if a.usePicked {
		return a.picked[n]
	}
	return a.first + float64(n)
}

func (a *axis) edges(number float64) (from, to float64) {
	return float64(number*a.size) - a.offset, float64((number+1)*a.size) - a.offset
}

// pick lists the cells that cover the pixels from first to end, if there are more cells than
// pixels. A screen coordinate x lies at (x - at)/scale + near along the axis.
func (a *axis) pick(first, end int, scale, at, near float64) {
	a.usePicked = a.count > float64(end-first+2)
	if !a.usePicked {
		return
	}
	// An edge is snapped to the left of a pixel's centre if it lies before this threshold.
	const threshold = 0.5 + 0.5/geom.Subpixels
	// Rounding may put an edge on either side of it, so cells within this doubt are tried too.
	const doubt = 1e-9
	a.picked = a.picked[:0]
	for pixel := first; pixel < end; pixel++ {
		for _, nudge := range [...]float64{-doubt, 0, doubt} {
			number := math.Floor(((float64(pixel)+threshold+nudge-at)/scale + near + a.offset) / a.size)
			known := len(a.picked) > 0 && a.picked[len(a.picked)-1] == number
			if !known && a.holds(number) {
				a.picked = append(a.picked, number)
			}
		}
	}
	if scale < 0 {
		slices.Reverse(a.picked)
	}
	a.ring = len(a.picked)
}

// setRing sizes the ring for the most cells that could be on the screen, and not for the
// number that are, which changes as they scroll.
func (a *axis) setRing(most float64) {
	// The odd fraction keeps rounding errors from mattering when the screen is a whole number
	// of cells, and going up in steps rides out a slow zoom.
	const spare, step = 2.137, 4
	a.ring = (int(max(most+spare, a.count))/step + 1) * step
	a.phase = int(math.Mod(a.first, float64(a.ring)))
	if a.phase < 0 {
		a.phase += a.ring
	}
}

// With so few cells a side, finding out which are in view costs more than trying them all.
const fewCells = 3

// layOut readies r.grid for a drawable that has been begun. It returns false if no cell can show.
func (r *resolver) layOut(f form, p *placement) bool {
	g, m := &r.grid, &r.maker
	g.tiles, g.tileMap, g.edits, g.block, g.passedOver = nil, nil, nil, quad.Texture{}, 0
	g.whole, g.filtered = geom.Sized(f.size()), m.Features&render.Linear != 0 || r.crisp
	var size, offset geom.Vec
	switch f := f.(type) {
	case *tilesForm:
		g.tiles, g.edits, size = f, &f.cellEdits, geom.V(f.CellWidth, f.CellHeight)
	case *tileMapForm:
		g.tileMap, g.edits, size = f, &f.cellEdits, f.cellSize()
		g.whole, g.cursor = f.bounds(), runCursor{}
	case *Repeat:
		e := r.image(p.Image)
		if e == nil {
			return false
		}
		offset = geom.V(wrap(f.OffsetX, e.Extent().X), wrap(f.OffsetY, e.Extent().Y))
		// The linear filter and shaders would show which seams are inside a block.
		if !g.filtered && m.Features&render.Custom == 0 {
			table := r.model.resources.imageTable()
			e = table.At(table.Tiled(p.Image.handle.Slot(), r.plain))
		}
		size = e.Extent()
		g.block = r.texture(e, textureOf(e), size)
	}
	g.own, g.base = m.Pose.Within(&m.Parent), m.Pose.Base(&m.Parent)
	g.copying, g.upright = m.Copying() && !g.filtered, m.Pose.M.Upright() && m.Parent.M.Upright()
	hasNoGaps := g.isRepeat() && g.upright
	g.bakeable = m.Features&render.Custom == 0 && (m.Blend.IgnoresClear() || hasNoGaps)
	g.columns = axis{size: size.X, offset: offset.X, picked: g.columns.picked}
	g.rows = axis{size: size.Y, offset: offset.Y, picked: g.rows.picked}
	if g.whole.Empty() || g.own.M.Determinant() == 0 {
		return false
	}
	r.beginSeams()
	if g.isLoose() {
		g.bakeable = false
		return true
	}

	if span := g.whole.Size().Plus(offset); span.X/size.X <= fewCells && span.Y/size.Y <= fewCells {
		g.cover(g.whole)
		g.inClip = g.columns.count * g.rows.count
		g.columns.ring, g.rows.ring = g.columns.len(), g.rows.len()
		return true
	}
	if !g.cover(g.own.Reach(m.Clip)) {
		return false
	}
	g.inClip = g.columns.count * g.rows.count
	if !geom.Finite(g.inClip) {
		r.fail(errOverflow)
		return false
	}
	if m.Wanted != m.Clip && !g.cover(g.own.Reach(m.Wanted)) {
		return false
	}
	if g.upright && (!r.plain || g.inClip > MaxParts) {
		g.columns.pick(m.Wanted.Min.X, m.Wanted.Max.X, g.own.M.XX, g.own.At.X, g.own.Near.X)
		g.rows.pick(m.Wanted.Min.Y, m.Wanted.Max.Y, g.own.M.YY, g.own.At.Y, g.own.Near.Y)
	}
	if !g.byPixel() {
		g.setRings(r.screen)
	}
	return true
}

// cover chooses the cells that reach into an area, and reports whether there are any.
func (g *grid) cover(a geom.Area) bool {
	a = a.Intersect(g.whole)
	g.columns.cover(a.X0, a.X1)
	g.rows.cover(a.Y0, a.Y1)
	return !a.Empty() && g.columns.count > 0 && g.rows.count > 0
}

func (g *grid) setRings(screen image.Rectangle) {
	seen := g.own.Reach(screen).Size()
	mostColumns, mostRows := min(seen.X, g.whole.Size().X)/g.columns.size, min(seen.Y, g.whole.Size().Y)/g.rows.size
	if !((mostColumns+1)*(mostRows+1) <= MaxParts) {
		mostColumns, mostRows = 0, 0
	}
	if !g.columns.usePicked {
		g.columns.setRing(mostColumns)
	}
	if !g.rows.usePicked {
		g.rows.setRing(mostRows)
	}
}

// byPixel reports whether the grid is turned and has too many cells in view to go over.
// Each pixel then shows the texel that lies under its centre.
func (g *grid) byPixel() bool { return !g.upright && g.inClip > MaxParts }

// cellSize returns the longer side of a cell's box on the screen.
func (g *grid) cellSize() float64 {
	box := g.own.M.Abs().Apply(geom.V(g.columns.size, g.rows.size))
	return max(box.X, box.Y)
}

// cellsAreSound reports whether no two cells can cover one pixel. Snapping the corners of a
// very thin turned cell may fold it over its neighbour.
func (g *grid) cellsAreSound() bool {
	const thinnest = 8.0 / geom.Subpixels
	area := math.Abs(g.own.M.Determinant()) * g.columns.size * g.rows.size
	return g.upright || g.byPixel() || area >= 2*thinnest*g.cellSize()
}

// holds reports whether a cell is among those that may be wanted.
func (a *axis) holds(number float64) bool { return number >= a.first && number < a.first+a.count }

// wrap returns x's place within a period that is a whole number.
func wrap(x, period float64) float64 {
	const exactUpTo = 1 << 50 // for the product below
	if math.Abs(x) > exactUpTo {
		x = math.Mod(x, period)
	}
	return max(x-float64(math.Floor(x/period)*period), 0)
}

// sendGrid sends the cells that layOut chose. More than MaxParts are a fault, unless the
// sink keeps none of them.
func (r *resolver) sendGrid(unlimited bool) {
	g := &r.grid
	switch {
	case g.isLoose():
		r.sendLooseTiles()
		return
	case g.byPixel() && unlimited:
		r.sendGridByPixel()
		return
	case g.byPixel() || !unlimited && g.columns.len()*g.rows.len() > MaxParts:
		r.fail(errTooManyParts)
		return
	case r.sendTileCopies() || r.sendTinyTurnedCells():
		return
	}
	for y := range g.rows.len() {
		row, rowPart := g.rows.cell(y)
		for x := range g.columns.len() {
			column, part := g.columns.cell(x)
			r.sendCell(rowPart*g.columns.ring+part, column, row)
		}
	}
}

// sendTinyTurnedCells sends a turned grid whose cells are smaller than a pixel, and reports whether it is one.
// It passes over the cells whose box holds the centre of no wanted pixel, which have no quad.
func (r *resolver) sendTinyTurnedCells() bool {
	// Snapping moves a corner by less than the slack, and so does rounding within so many pixels of the grid's own (0, 0).
	const slack, farthest = 2.0 / geom.Subpixels, 1 << 32
	g, m := &r.grid, &r.maker
	size := geom.V(g.columns.size, g.rows.size)
	cellsOut := max(math.Abs(g.columns.first), math.Abs(g.rows.first)) + g.columns.count + g.rows.count
	if r.plain || g.upright || !(g.cellSize() < 1 && cellsOut < farthest) {
		return false
	}
	step, wanted := g.own.M.Apply(geom.V(size.X, 0)), geom.AreaOf(m.Wanted)
	for y := range g.rows.len() {
		row, rowPart := g.rows.cell(y)
		var corners [4]geom.Vec
		m.Pose.Corners(&corners, g.cellArea(g.columns.first, row), &m.Parent)
		first := geom.Around(&corners).Padded(slack)
		for x := range g.columns.len() {
			box := first.Moved(step.Scaled(float64(x)))
			if box.Apart(wanted) || !holdsCentre(box.X0, box.X1) || !holdsCentre(box.Y0, box.Y1) {
				g.passedOver++
				continue
			}
			column, part := g.columns.cell(x)
			r.sendCell(rowPart*g.columns.ring+part, column, row)
		}
	}
	return true
}

// holdsCentre reports whether the centre of a pixel lies between two coordinates.
func holdsCentre(from, to float64) bool { return math.Floor(to-0.5) >= from-0.5 }

// sendBlank sends a solid quad that covers the same pixels as a cell of tiles does.
func (r *resolver) sendBlank(column, row float64) { r.sendSolid(r.grid.cellArea(column, row)) }

// gridPixels returns a box round the wanted pixels that the grid may cover.
func (r *resolver) gridPixels() image.Rectangle {
	var corners [4]geom.Vec
	r.maker.Pose.Corners(&corners, r.grid.whole, &r.maker.Parent)
	a := geom.Around(&corners).Padded(2).Intersect(geom.AreaOf(r.maker.Wanted))
	if a.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(int(a.X0), int(a.Y0), int(a.X1), int(a.Y1))
}

func (r *resolver) sendGridByPixel() {
	g, pixels := &r.grid, r.gridPixels()
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			p := g.own.FromScreen(geom.V(float64(x)+0.5, float64(y)+0.5))
			if !(p.X >= g.whole.X0 && p.Y >= g.whole.Y0 && p.X < g.whole.X1 && p.Y < g.whole.Y1) {
				continue
			}
			inCells := geom.V((p.X+g.columns.offset)/g.columns.size, (p.Y+g.rows.offset)/g.rows.size)
			cell := geom.V(math.Floor(inCells.X), math.Floor(inCells.Y))
			if t, ok := r.cellTexture(cell.X, cell.Y); ok {
				r.maker.Pixel(&r.quad, &r.detail, image.Pt(x, y), t, inCells.Minus(cell))
				r.send(0, true)
			}
		}
	}
}

// beginGrid begins a drawable that is a grid. It returns nil if no cell can show.
func (r *resolver) beginGrid(slot uint32) *grid {
	f, ok := r.begin(slot)
	if !ok || !r.layOut(f, r.model.slots.placement(slot)) {
		return nil
	}
	return &r.grid
}

// redirect sends the quads that follow to another sink, and the image of each tile to onImage, which may be nil.
func (r *resolver) redirect(sink quadSink, onImage func(Image)) { r.sink, r.onImage = sink, onImage }

// gridLayout is all that decides which texel of which cell each pixel of a grid shows.
type gridLayout struct {
	pose                       geom.Pose
	parent                     geom.Space
	clip                       image.Rectangle
	whole                      geom.Area
	size, offset               geom.Vec
	edits                      *cellEdits // stands for the shape
	block                      quad.Texture
	filtered, crisp, recolored bool
}

func (r *resolver) gridLayout() gridLayout {
	g, m := &r.grid, &r.maker
	return gridLayout{
		pose: m.Pose, parent: m.Parent, clip: m.Clip, whole: g.whole, edits: g.edits, block: g.block,
		size: geom.V(g.columns.size, g.rows.size), offset: geom.V(g.columns.offset, g.rows.offset),
		filtered: g.filtered, crisp: r.crisp, recolored: m.Features&render.Recolored != 0,
	}
}
