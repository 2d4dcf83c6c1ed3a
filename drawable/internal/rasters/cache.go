package rasters

import (
	"image"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/vector"
	"github.com/multiplane2d/multiplane/render"
)

// MaxPixels is the most that the distinct tiles of one frame may have together.
const MaxPixels = 1 << 28

// None of these thresholds changes a pixel.
const (
	// A path that has lasted for so many builds and then moves within a pixel gets a sheet of all
	// its phases, after which moving it paints and uploads nothing.
	sheetAge = 2
	// These bound the pixels of all sheets, and the time that one build spends on making them.
	mostSheetPixels     = 48 << 20
	sheetPixelsPerBuild = 4 << 20
	// A sheet or a spare image is freed when it has not been used for so many builds.
	idleBuilds = 120
)

// Cache keeps the tiles that frames show. Each build must ask again for all that it shows,
// since the rest are painted over. The zero Cache needs Init.
type Cache struct {
	table *images.Table
	plain bool
	build uint64

	entries     map[key]*entry
	live, spare []*entry
	stock       stock
	// These count the pixels of all sheets, of those made in this build, and of the tiles that it shows.
	sheetPixels, newSheetPixels, shownPixels int

	jobs     []job
	painters []*vector.Painter // one for each thread
}

// key is all that decides a tile's pixels, but for its phase. It is plain memory, which hashes quickly.
type key struct {
	digest      Digest
	matrix      [4]uint64
	column, row int64
	textured    uint64
}

func (q *Request) key() key {
	m := &q.Layout.matrix
	k := key{
		digest: q.Digest, column: q.Column, row: q.Row,
		matrix: [4]uint64{math.Float64bits(m.XX), math.Float64bits(m.XY), math.Float64bits(m.YX), math.Float64bits(m.YY)},
	}
	if q.Textured {
		k.textured = 1
	}
	return k
}

// entry is a tile in the phases that have been painted.
type entry struct {
	key        key
	area       geom.Area
	born, used uint64 // builds
	// sheet is an image with all the phases, one below the other, or 0.
	sheet   uint32
	singles []single
}

// single is one phase of a tile.
type single struct {
	phase int
	used  uint64
	image blank        // zero if its pixels are all the same
	color render.Pixel // that they then have
}

// job is painting that is put off until the end of the build, when threads can share it.
type job struct {
	canvas vector.Canvas
	figure *vector.Figure
}

// Init readies the cache for the images of a table. With plain, it reuses no tile.
func (c *Cache) Init(table *images.Table, plain bool) {
	c.table, c.plain = table, plain
	c.entries = map[key]*entry{}
	c.stock = stock{table: table, bySize: map[image.Point][]blank{}}
	c.painters = []*vector.Painter{{}}
}

// Tile returns a tile, whose image may be painted only by [Cache.Do]. It returns false if
// that would take the frame past MaxPixels.
func (c *Cache) Tile(q *Request) (Tile, bool) {
	e := c.entry(q)
	size, phase := sizeOf(e.area), q.Layout.phase
	if e.used != c.build+1 {
		if c.shownPixels+size.X*size.Y > MaxPixels {
			return Tile{}, false
		}
		c.shownPixels += size.X * size.Y
		e.used = c.build + 1
	}
	tile := Tile{Bounds: q.Layout.onScreen(e.area), Src: render.Box{X1: uint16(size.X), Y1: uint16(size.Y)}}
	if e.area.Empty() {
		return tile, true
	}

	at := slices.IndexFunc(e.singles, func(s single) bool { return s.phase == phase })
	switch {
	case e.sheet != 0 || at >= 0:
		// It has been painted already.
	case c.worthASheet(e, q):
		c.paintSheet(e, q)
	default:
		at = len(e.singles)
		e.singles = append(e.singles, c.paintSingle(e, q))
	}
	if e.sheet != 0 {
		top := uint16(phase * size.Y)
		tile.Image, tile.Src.Y0, tile.Src.Y1 = e.sheet, top, top+uint16(size.Y)
		return tile, true
	}
	s := &e.singles[at]
	s.used = e.used
	tile.Image, tile.Uniform, tile.Color = s.image.slot, s.image.slot == 0, s.color
	return tile, true
}

func (c *Cache) entry(q *Request) *entry {
	k := q.key()
	if e := c.entries[k]; e != nil {
		return e
	}
	var e *entry
	if last := len(c.spare) - 1; last >= 0 {
		e, c.spare = c.spare[last], c.spare[:last]
	} else {
		e = &entry{}
	}
	*e = entry{key: k, area: q.area(), born: c.build, singles: e.singles}
	c.live = append(c.live, e)
	if !c.plain {
		c.entries[k] = e
	}
	return e
}

func (e *entry) sheetPixels() int {
	size := sizeOf(e.area)
	return phases * size.X * size.Y
}

func (c *Cache) worthASheet(e *entry, q *Request) bool {
	return q.Layout.Whole() && c.build-e.born >= sheetAge &&
		c.newSheetPixels < sheetPixelsPerBuild && c.sheetPixels+e.sheetPixels() <= mostSheetPixels
}

func (c *Cache) paintSheet(e *entry, q *Request) {
	c.sheetPixels += e.sheetPixels()
	c.newSheetPixels += e.sheetPixels()
	size := sizeOf(e.area)
	whole := image.Rect(0, 0, size.X, phases*size.Y)
	e.sheet = c.table.AddInternal()
	c.table.Resize(e.sheet, whole.Size(), false)
	pix := c.table.Repaint(e.sheet, whole)
	for phase := range phases {
		c.jobs = append(c.jobs, job{q.canvas(e.area, phase, pix[phase*size.X*size.Y:], size.X), q.Figure})
	}
}

func (c *Cache) paintSingle(e *entry, q *Request) single {
	size := sizeOf(e.area)
	s := single{phase: q.Layout.phase, image: c.stock.take(size)}
	pix := c.table.Repaint(s.image.slot, image.Rectangle{Max: size})
	canvas := q.canvas(e.area, s.phase, pix, s.image.size.X)
	if q.Layout.Whole() || q.Textured {
		c.jobs = append(c.jobs, job{canvas, q.Figure})
		return s
	}
	// Most tiles of a large path are all inside it or all outside, and need no image.
	c.painters[0].Paint(&canvas, q.Figure)
	if isUniform(&canvas) {
		c.stock.give(s.image, c.build)
		s.image, s.color = blank{}, pix[0]
	}
	return s
}

func isUniform(c *vector.Canvas) bool {
	for y := range c.Size.Y {
		if slices.ContainsFunc(c.Pix[y*c.Stride:][:c.Size.X], func(p render.Pixel) bool { return p != c.Pix[0] }) {
			return false
		}
	}
	return true
}

// jobsInBatch is enough small paths to hide the cost of handing them to a thread.
const jobsInBatch = 8

// SetThreads lets so many threads call Do.
func (c *Cache) SetThreads(threads int) {
	for len(c.painters) < threads {
		c.painters = append(c.painters, &vector.Painter{})
	}
}

// Batches returns the number of calls of Do that the build needs.
func (c *Cache) Batches() int { return (len(c.jobs) + jobsInBatch - 1) / jobsInBatch }

// Do paints one batch of tiles. Calls on different threads may overlap.
func (c *Cache) Do(batch, thread int) {
	jobs := c.jobs[batch*jobsInBatch:]
	for i := range min(len(jobs), jobsInBatch) {
		c.painters[thread].Paint(&jobs[i].canvas, jobs[i].figure)
	}
}

// Finish ends a build whose batches are done, and takes back what it did not show.
func (c *Cache) Finish() {
	clear(c.jobs)
	c.jobs = grow.Shrunk(c.jobs[:0])
	c.build++
	c.newSheetPixels, c.shownPixels = 0, 0
	c.live = slices.DeleteFunc(c.live, c.retire)
	if c.build%idleBuilds == 0 {
		c.stock.freeOlderThan(c.build - idleBuilds)
		if len(c.spare) > 2*len(c.live) && c.stock.empty() {
			c.spare, c.live = nil, grow.Shrunk(c.live)
		}
	}
}

// retire takes back the images of an entry that are no longer shown, and reports whether that was all of it.
func (c *Cache) retire(e *entry) bool {
	e.singles = slices.DeleteFunc(e.singles, func(s single) bool {
		unused := s.used != c.build
		if unused && s.image.slot != 0 {
			c.stock.give(s.image, c.build)
		}
		return unused
	})
	if e.used == c.build || e.sheet != 0 && c.build-e.used < idleBuilds {
		return false
	}
	if e.sheet != 0 {
		c.sheetPixels -= e.sheetPixels()
		c.table.Release(e.sheet)
	}
	delete(c.entries, e.key)
	c.spare = append(c.spare, e)
	return true
}
