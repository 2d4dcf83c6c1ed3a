package text

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable"
)

// All, given to [Text.Reveal], shows every letter of any string.
const All = math.MaxInt

// Text is a string shown by one drawable.
type Text struct {
	cache  *Cache
	id     drawable.ID
	index  int // in cache.texts
	spares int // spare glyphs that it was the last to show

	runs          []Run
	style         Style
	isSet         bool
	width, height int
	letters       int
	revealed      int

	// From the Props.
	originX, originY float64
	flip             drawable.Flip

	// pieces lists outlines and then fills. A new list is made in staged, so that a
	// failure leaves the old one.
	pieces, staged []piece
	particles      []drawable.Particle
}

// piece is the image of a glyph or of a run, and its place in the box.
type piece struct {
	glyph  *glyph // nil for the image of a run
	image  drawable.Image
	at     image.Point
	scale  drawable.Factor
	color  drawable.Color
	letter int
}

// New returns an empty text at the top level of the cache's system.
func (c *Cache) New() *Text {
	t := &Text{cache: c, id: c.sys.Acquire(), index: len(c.texts), revealed: All}
	c.texts = append(c.texts, t)
	_ = c.sys.OnRelease(t.id, t.free) // It fails only for a dead id, which Set reports.
	return t
}

// ID returns the drawable, to give it a parent or to know it in a hit. Push its
// Props with [Text.Place].
func (t *Text) ID() drawable.ID { return t.id }

// Set changes what the text reads and how it looks. After an error it is unchanged.
func (t *Text) Set(s string, style Style) error { return t.SetRuns(style, Run{Text: s}) }

// SetRuns is [Text.Set] for runs of several colours, fonts and images, which are wrapped
// and aligned as one text. It copies runs, but not their images, which must stay in the system.
func (t *Text) SetRuns(style Style, runs ...Run) error {
	c := t.cache
	if !c.sys.Alive(t.id) {
		return fmt.Errorf("text: %v: %w", t.id, drawable.ErrStale)
	}
	if t.isSet && style == t.style && slices.Equal(runs, t.runs) {
		return nil
	}
	defer c.forget(runs)
	if err := c.lay(runs, &style); err != nil {
		return err
	}
	if err := t.stage(&style); err != nil {
		c.letGo(t, t.staged)
		return err
	}
	t.pieces, t.staged = t.staged, t.pieces
	c.letGo(t, t.staged)
	if length(t.runs) > longText && isWasteful(len(t.pieces), len(t.staged)) {
		t.pieces, t.staged, t.particles = fitted(t.pieces), nil, nil
	}
	clear(t.runs)
	t.runs = fitted(append(t.runs[:0], runs...))
	t.style, t.isSet = style, true
	t.width, t.height, t.letters = c.layout.width, c.layout.height, c.layout.letters
	if t.revealed < t.letters {
		// Pushing it all once makes the room that revealing it will need.
		if err := t.push(All); err != nil {
			return err
		}
	}
	return t.push(t.revealed)
}

// stage holds the glyphs of the cache's layout. Outlines come first, so that none
// covers the letter before it.
func (t *Text) stage(st *Style) error {
	t.staged = t.staged[:0]
	if st.Outline > 0 {
		if err := t.stageGlyphs(st, st.Outline); err != nil {
			return err
		}
	}
	return t.stageGlyphs(st, 0)
}

// stageGlyphs adds outlines of a thickness, or with 0 the glyphs themselves and the images among them.
func (t *Text) stageGlyphs(st *Style, outline int) error {
	for _, s := range t.cache.layout.spots {
		p := piece{at: image.Pt(s.x.floor(), s.y.floor()), color: s.span.color, letter: s.letter}
		if s.span.isImage() {
			if outline == 0 {
				p.image, p.scale = s.span.image, drawable.Times(s.span.scale)
				t.staged = append(t.staged, p)
			}
			continue
		}
		key := glyphKey{font: s.source.tag, id: s.id, outline: outline, aliased: st.Aliased}
		if s.scalable {
			key.em, key.shift = s.span.em, s.x.fraction()
		}
		g, err := t.cache.hold(s.source, key)
		if err != nil {
			return err
		}
		p.glyph, p.image, p.at = g, g.image, p.at.Add(g.box.Min)
		if outline > 0 {
			p.color = st.outlineColor()
		}
		t.staged = append(t.staged, p)
	}
	return nil
}

// Place pushes the drawable's Props. The origin is a fraction of [Text.Size],
// rounded to a whole pixel to keep letters crisp, and Flip mirrors the whole box.
// Image is not used. Errors are those of drawable.System.Set.
func (t *Text) Place(p drawable.Props) error {
	// The system would apply an origin to each glyph. One that is not finite is left
	// in, for it to report.
	x, y := t.originX, t.originY
	if sum := p.OriginX + p.OriginY; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
		x, y, p.OriginX, p.OriginY = p.OriginX, p.OriginY, 0, 0
	}
	p.Image = drawable.Image{}
	if err := t.cache.sys.Set(t.id, p); err != nil {
		return err
	}
	if x == t.originX && y == t.originY && p.Flip == t.flip {
		return nil
	}
	t.originX, t.originY, t.flip = x, y, p.Flip
	return t.push(t.revealed)
}

// Reveal shows only the first n letters, where they stand in the whole text. The
// count holds for later strings too, until the next call. A new text has [All].
func (t *Text) Reveal(n int) error {
	if n == t.revealed && t.cache.sys.Alive(t.id) {
		return nil
	}
	t.revealed = n
	return t.push(t.revealed)
}

// Len returns the number of letters as a reader counts them: a letter with its
// accents is one, and so is a space, a newline or an image.
func (t *Text) Len() int { return t.letters }

// Size returns the box of the whole text, revealed or not, in whole pixels: the
// style's Width or else that of the longest line, and the height of all.
func (t *Text) Size() (width, height float64) { return float64(t.width), float64(t.height) }

// Release frees the id, and the glyphs that no other text shows or showed since.
// Releasing the id or its group does the same. A second call does nothing.
func (t *Text) Release() {
	_ = t.cache.sys.Release(t.id) // It fails only if the id is gone already.
	t.free()
}

// free gives up all that the text holds in its cache, once.
func (t *Text) free() {
	c := t.cache
	if t.index < 0 {
		return
	}
	c.letGo(t, t.pieces)
	// Its own are mostly the newest, so the search starts there and ends early.
	for g := c.spare.prev; t.spares > 0; {
		older := g.prev
		if g.lastUser == t {
			c.drop(g)
		}
		g = older
	}
	last := len(c.texts) - 1
	c.texts[last].index = t.index
	c.texts[t.index], c.texts[last] = c.texts[last], nil
	c.texts = fitted(c.texts[:last])
	*t = Text{cache: c, id: t.id, index: -1}
}

// push gives the system the pieces of the first letters.
func (t *Text) push(letters int) error {
	left, top := math.Round(t.originX*float64(t.width)), math.Round(t.originY*float64(t.height))
	// Particles flip about their own (0, 0).
	if t.flip&drawable.FlipX != 0 {
		left = float64(t.width) - left
	}
	if t.flip&drawable.FlipY != 0 {
		top = float64(t.height) - top
	}
	t.particles = t.particles[:0]
	for _, p := range t.pieces {
		if p.letter >= letters || p.image == (drawable.Image{}) {
			continue
		}
		t.particles = append(t.particles, drawable.Particle{
			X: float64(p.at.X) - left, Y: float64(p.at.Y) - top, Image: p.image, Scale: p.scale, Color: p.color,
		})
	}
	return t.cache.sys.SetShape(t.id, drawable.Particles{List: t.particles})
}
