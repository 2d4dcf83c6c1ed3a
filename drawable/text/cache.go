package text

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

const (
	defaultSpareBytes = 4 << 20
	// glyphOverhead is roughly what a glyph costs beside its pixels, so that blank
	// ones count too.
	glyphOverhead = 256
	// segmentBytes is roughly what each line or curve of a glyph's path costs.
	segmentBytes = 64
	// longText is the length past which the room for laying a string out is given
	// back afterwards, and not kept for the next.
	longText = 4096
)

// Cache makes texts and holds the glyph images that they share.
//
// A glyph stays for as long as a text shows it. After that it is spare, and stays
// until its room is needed or the last text to show it is released.
type Cache struct {
	// SpareBytes bounds the spare glyphs. The default is 4 MiB; below zero keeps none.
	SpareBytes int

	sys        *drawable.System
	texts      []*Text
	glyphs     map[glyphKey]*glyph
	mostGlyphs int // that the map has held
	// spare heads a ring of the spare glyphs. Its next is the one longest unused.
	spare                  glyph
	spareBytes, shownBytes int

	builtin *source
	spans   []span // of the runs that were last laid out
	layout  layout
}

type glyphKey struct {
	font      *fontTag
	id        uint32
	em, shift unit
	outline   int
	aliased   bool
}

type glyph struct {
	key      glyphKey
	image    drawable.Image  // zero for a blank
	box      image.Rectangle // from the pen
	segments int             // of its path
	users    int

	// While it is spare.
	lastUser   *Text
	prev, next *glyph
}

func (g *glyph) bytes() int {
	return glyphOverhead + 4*g.box.Dx()*g.box.Dy() + segmentBytes*g.segments
}

// NewCache returns an empty cache for the texts of sys.
func NewCache(sys *drawable.System) *Cache {
	c := &Cache{sys: sys, glyphs: map[glyphKey]*glyph{}}
	c.spare.prev, c.spare.next = &c.spare, &c.spare
	return c
}

// Measure returns what [Text.Size] would for s, and adds nothing to the system.
func (c *Cache) Measure(s string, style Style) (width, height float64, err error) {
	return c.MeasureRuns(style, Run{Text: s})
}

// MeasureRuns is [Cache.Measure] for [Text.SetRuns].
func (c *Cache) MeasureRuns(style Style, runs ...Run) (width, height float64, err error) {
	defer c.forget(runs)
	if err := c.lay(runs, &style); err != nil {
		return 0, 0, err
	}
	return float64(c.layout.width), float64(c.layout.height), nil
}

// ReleaseFont frees the spare glyphs of f and its fallbacks; nil is the built-in
// font. Texts that show the font are not disturbed, and it can be used again.
func (c *Cache) ReleaseFont(f *Font) {
	sources := f.list()
	if f == nil && c.builtin != nil {
		sources = []*source{c.builtin}
	}
	c.dropSpare(func(g *glyph) bool {
		return slices.ContainsFunc(sources, func(s *source) bool { return s.tag == g.key.font })
	})
}

// Release frees every text and glyph of the cache, which is then as good as new.
func (c *Cache) Release() {
	c.dropSpare(func(*glyph) bool { return true })
	for len(c.texts) > 0 {
		c.texts[len(c.texts)-1].Release()
	}
	c.spans, c.layout = nil, layout{}
}

// lay leaves some runs in c.spans and c.layout.
func (c *Cache) lay(runs []Run, st *Style) error {
	if err := st.check(); err != nil {
		return err
	}
	if n := length(runs); n > MaxLength {
		return overLimit("length in bytes", float64(n), MaxLength)
	}
	if c.builtin == nil {
		c.builtin = newBuiltin()
	}
	clear(c.spans)
	c.spans = c.spans[:0]
	for i := range runs {
		spans, err := runs[i].appendSpans(c.spans, st, c.sys)
		if err != nil {
			return err
		}
		c.spans = spans
	}
	return c.layout.set(c.spans, st, c.builtin)
}

// forget gives back the room that laying some runs out took, if it was much.
func (c *Cache) forget(runs []Run) {
	if length(runs) > longText {
		c.spans, c.layout = nil, layout{}
	}
}

// isWasteful reports whether storage is large and mostly unused, as after a burst.
func isWasteful(used, capacity int) bool {
	const small = 256
	return capacity > small && used < capacity/4
}

// fitted returns list, or a copy with no room to spare if list is wasteful.
func fitted[T any](list []T) []T {
	if isWasteful(len(list), cap(list)) {
		return append([]T(nil), list...)
	}
	return list
}

// hold returns a glyph with one more user, and paints it if it is new.
func (c *Cache) hold(src *source, key glyphKey) (*glyph, error) {
	g := c.glyphs[key]
	if g == nil {
		var err error
		g, err = c.paint(src, key)
		if err != nil {
			return nil, err
		}
		c.glyphs[key] = g
		c.mostGlyphs = max(c.mostGlyphs, len(c.glyphs))
	} else if g.users == 0 {
		c.unlink(g)
	}
	g.users++
	if g.users == 1 {
		c.shownBytes += g.bytes()
	}
	return g, nil
}

// letGo takes t from the users of some glyphs, and trims the spare ones.
func (c *Cache) letGo(t *Text, pieces []piece) {
	for _, p := range pieces {
		g := p.glyph
		if g == nil {
			continue
		}
		g.users--
		if g.users > 0 {
			continue
		}
		g.lastUser, g.prev, g.next = t, c.spare.prev, &c.spare
		g.prev.next, g.next.prev = g, g
		t.spares++
		c.shownBytes -= g.bytes()
		c.spareBytes += g.bytes()
	}
	clear(pieces)
	for c.spareBytes > max(0, cmp.Or(c.SpareBytes, defaultSpareBytes)) {
		c.drop(c.spare.next)
	}
}

func (c *Cache) unlink(g *glyph) {
	g.prev.next, g.next.prev = g.next, g.prev
	g.lastUser.spares--
	g.lastUser, g.prev, g.next = nil, nil, nil
	c.spareBytes -= g.bytes()
}

func (c *Cache) drop(g *glyph) {
	c.unlink(g)
	delete(c.glyphs, g.key)
	if isWasteful(len(c.glyphs), c.mostGlyphs) {
		// A map never shrinks, and neither does its clone.
		c.glyphs, c.mostGlyphs = maps.Collect(maps.All(c.glyphs)), len(c.glyphs)
	}
	if g.image != (drawable.Image{}) {
		_ = c.sys.ReleaseImage(g.image) // it fails only if the image is gone already
	}
}

func (c *Cache) dropSpare(unwanted func(*glyph) bool) {
	for g := c.spare.next; g != &c.spare; {
		next := g.next
		if unwanted(g) {
			c.drop(g)
		}
		g = next
	}
}
