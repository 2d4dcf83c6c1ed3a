package rasters

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/coverage"
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/images"
	"github.com/multiplane2d/multiplane/drawable/internal/vector"
)

// MaxPixels is the most that the distinct tiles of one frame may have together.
const MaxPixels = 1 << 28

// None of these thresholds changes a pixel.
const (
	// A path that has lasted for so many builds and then moves within a pixel gets a sheet of all
	// its phases, after which moving it paints and uploads nothing.
	sheetAge = 2
	// A sheet saves the most time for its memory if the path is small, or is shown in many phases anyway.
	// Other paths get one only while there are few.
	smallPathPixels, manyPhases     = 64 * 64, 3
	mostSheetPixels, fewSheetPixels = 40 << 20, 8 << 20
	// This bounds the time that one build spends on making sheets.
	sheetPixelsPerBuild = 4 << 20
	// New tiles start as drafts after a build in which so many proved short-lived, and once a build
	// has given so many pixels to tiles that may prove so.
	churnForDrafts  = 16
	pixelsForDrafts = 1 << 20
	// A sheet or a spare image is freed when it has not been used for so many builds.
	idleBuilds = 120
)

// Cache keeps the tiles that frames show. Each build must ask again for all that it shows,
// since the rest are painted over. The zero Cache needs Init.
type Cache struct {
	table *images.Table
	plain bool
	build uint64

	index       index // of the live entries
	live, spare []*entry
	stock       stock
	drafts      drafts
	churn       int // the tiles that the last build found to have been shown only once
	// These count the pixels of all sheets, and of those made in this build.
	sheetPixels, newSheetPixels int
	// These count the pixels of the tiles that this build shows, and of those that it has painted in the stock's images.
	shownPixels, stockedPixels int

	jobs     []job
	painters []*vector.Painter // one for each thread
	// oversized is the last build, counted from 1, in which they took memory for more than a tile, or 0.
	oversized uint64
	// paint does a job. Every build refers to Do, so naming the rasteriser there would link it into games with no path.
	paint func(*vector.Painter, *vector.Canvas, *vector.Figure)
}

// entry is a tile in the phases that have been painted.
type entry struct {
	key        key
	hash       uint64 // of the key
	area       geom.Area
	born, used uint64 // builds
	// sheet is an image with all the phases, one below the other, or 0.
	sheet   uint32
	singles []single
}

// single is one phase of a tile.
type single struct {
	phase      int
	born, used uint64
	// Its pixels are in the image with this slot, from the row top on. With no slot it needs none.
	slot    uint32
	top     int
	stocked image.Point // the size of that image, if it is one of the stock's
	survey  vector.Survey
}

func (s *single) isDraft() bool { return s.slot != 0 && s.stocked == image.Point{} }

// job is painting that is put off until the end of the build, when threads can share it.
type job struct {
	canvas vector.Canvas
	figure *vector.Figure
}

// addJob returns the canvas of a new job, for the caller to give it pixels.
func (c *Cache) addJob(e *entry, q *Request, phase int) *vector.Canvas {
	c.paint = (*vector.Painter).Paint
	c.jobs = append(c.jobs, job{})
	j := &c.jobs[len(c.jobs)-1]
	j.figure = q.Figure
	q.setCanvas(&j.canvas, e.area, phase)
	return &j.canvas
}

// Init readies the cache for the images of a table. With plain, it reuses no tile.
func (c *Cache) Init(table *images.Table, plain bool) {
	c.table, c.plain = table, plain
	c.index.refill(nil)
	c.stock = stock{table: table, bySize: map[image.Point][]blank{}}
	c.drafts.table = table
	c.painters = []*vector.Painter{vector.NewPainter(plain)}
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
	tile := Tile{Bounds: q.Layout.onScreen(e.area)}
	if e.area.Empty() {
		return tile, true
	}

	at := slices.IndexFunc(e.singles, func(s single) bool { return s.phase == phase })
	if e.sheet == 0 && at < 0 && c.worthASheet(e, q) {
		c.paintSheet(e, q)
	}
	if e.sheet != 0 {
		tile.image, tile.top = e.sheet, phase*size.Y
		return tile, true
	}
	if at < 0 {
		at = len(e.singles)
		e.singles = append(e.singles, single{})
		c.paintSingle(&e.singles[at], e, q, c.prefersDrafts() && !q.Layout.oversized())
	} else if s := &e.singles[at]; s.isDraft() && s.used != e.used {
		c.paintSingle(s, e, q, false) // It is lasting after all.
	}
	s := &e.singles[at]
	s.used = e.used
	tile.image, tile.top = s.slot, s.top
	if q.surveyed() {
		tile.survey = &s.survey
	}
	return tile, true
}

func (c *Cache) prefersDrafts() bool {
	return c.churn >= churnForDrafts || c.stockedPixels >= pixelsForDrafts
}

func (c *Cache) entry(q *Request) *entry {
	var k key
	k.set(q)
	hash := k.hash()
	if known := c.index.find(&k, hash); known != nil {
		return known
	}
	var e *entry
	if last := len(c.spare) - 1; last >= 0 {
		e, c.spare = c.spare[last], c.spare[:last]
	} else {
		e = &entry{}
	}
	e.key, e.hash, e.area, e.born, e.used, e.sheet = k, hash, q.area(), c.build, 0, 0
	c.live = append(c.live, e)
	switch {
	case c.plain: // It reuses nothing, so no entry can be found.
	case len(c.live) > c.index.room():
		c.index.refill(c.live)
	default:
		c.index.add(e)
	}
	return e
}

func (e *entry) sheetPixels() int {
	size := sizeOf(e.area)
	return phases * coverage.Padded(size.X) * size.Y
}

func (c *Cache) worthASheet(e *entry, q *Request) bool {
	budget := mostSheetPixels
	if e.sheetPixels() > phases*smallPathPixels && len(e.singles) < manyPhases {
		budget = fewSheetPixels
	}
	return q.Layout.whole() && c.build-e.born >= sheetAge &&
		c.newSheetPixels < sheetPixelsPerBuild && c.sheetPixels+e.sheetPixels() <= budget
}

func (c *Cache) paintSheet(e *entry, q *Request) {
	c.sheetPixels += e.sheetPixels()
	c.newSheetPixels += e.sheetPixels()
	size := sizeOf(e.area)
	stride := coverage.Padded(size.X)
	whole := image.Rect(0, 0, stride, phases*size.Y)
	e.sheet = c.table.AddBlank(whole.Size())
	pix := c.table.Repaint(e.sheet, whole)
	for phase := range phases {
		canvas := c.addJob(e, q, phase)
		canvas.Pix, canvas.Stride = pix[phase*stride*size.Y:], stride
	}
}

func (c *Cache) paintSingle(s *single, e *entry, q *Request, draft bool) {
	s.phase, s.born = q.Layout.phase, e.used
	size := sizeOf(e.area)
	if q.Layout.oversized() {
		c.oversized = e.used
	}
	if q.surveyed() {
		var canvas vector.Canvas
		q.setCanvas(&canvas, e.area, s.phase)
		s.survey = c.painters[0].Survey(&canvas, q.Figure, q.Textured)
		size = image.Pt(coverage.StripWidth, s.survey.Rows(size))
	}
	if size.Y == 0 {
		return
	}
	size.X = coverage.Padded(size.X)
	canvas := c.addJob(e, q, s.phase)
	canvas.Blocks = s.survey.Painted
	if draft {
		s.slot, s.top, canvas.Pix = c.drafts.take(size)
		canvas.Stride = size.X
		return
	}
	c.stockedPixels += size.X * size.Y
	s.slot, s.stocked = c.stock.take(size)
	s.top, canvas.Pix, canvas.Stride = 0, c.table.Repaint(s.slot, image.Rectangle{Max: size}), s.stocked.X
}

// jobsInBatch is enough small paths to hide the cost of handing them to a thread.
const jobsInBatch = 8

// SetThreads lets so many threads call Do.
func (c *Cache) SetThreads(threads int) {
	for len(c.painters) < threads {
		c.painters = append(c.painters, vector.NewPainter(c.plain))
	}
}

// Batches returns the number of calls of Do that the build needs.
func (c *Cache) Batches() int { return (len(c.jobs) + jobsInBatch - 1) / jobsInBatch }

// Do paints one batch of tiles. Calls on different threads may overlap.
func (c *Cache) Do(batch, thread int) {
	jobs := c.jobs[batch*jobsInBatch:]
	for i := range min(len(jobs), jobsInBatch) {
		c.paint(c.painters[thread], &jobs[i].canvas, jobs[i].figure)
	}
}

// Finish ends a build whose batches are done, and takes back what it did not show.
func (c *Cache) Finish() {
	clear(c.jobs)
	c.jobs = grow.Shrunk(c.jobs)[:0]
	c.build++
	c.newSheetPixels, c.shownPixels, c.stockedPixels, c.churn = 0, 0, 0, 0
	c.drafts.finish(c.build)
	before := len(c.live)
	c.live = slices.DeleteFunc(c.live, c.retire)
	if len(c.live) < before && !c.plain {
		c.index.refill(c.live)
	}
	if c.build%idleBuilds == 0 {
		c.freeIdleMemory()
	}
}

func (c *Cache) freeIdleMemory() {
	if len(c.live) == 0 || c.stock.pixels() > smallStock {
		c.stock.freeOlderThan(c.build - idleBuilds)
	}
	if len(c.spare) > 2*len(c.live) && c.stock.empty() {
		c.spare, c.live = nil, grow.Shrunk(c.live)
	}
	if c.oversized != 0 && c.build-c.oversized >= idleBuilds {
		c.oversized = 0
		for i := range c.painters {
			c.painters[i] = vector.NewPainter(c.plain)
		}
	}
}

// retire takes back the images of an entry that are no longer shown, and reports whether that was all of it.
func (c *Cache) retire(e *entry) bool {
	e.singles = slices.DeleteFunc(e.singles, func(s single) bool {
		if s.used == c.build {
			return false
		}
		if s.used == s.born && !c.plain {
			c.churn++
		}
		if s.stocked != (image.Point{}) {
			c.stock.give(s.slot, s.stocked, c.build)
		}
		return true
	})
	if e.used == c.build || e.sheet != 0 && c.build-e.used < idleBuilds {
		return false
	}
	if e.sheet != 0 {
		c.sheetPixels -= e.sheetPixels()
		c.table.Release(e.sheet)
	}
	c.spare = append(c.spare, e)
	return true
}
