package text

import (
	"fmt"
	"image"
	"io/fs"
	"slices"
	"sync"

	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font"

	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/drawable/finder"
)

// Font is a typeface and those to try for the letters that it lacks. The
// built-in font is always the last of them. A Font never changes.
type Font struct{ sources []*source }

// Load reads a TTF or OTF file, or the first font of a collection. Package text/bmfont reads bitmap fonts.
func Load(fsys fs.FS, name string) (*Font, error) {
	name, _ = finder.Find(fsys, name)
	data, err := finder.Read(fsys, name, MaxFontBytes)
	if err != nil {
		return nil, fmt.Errorf("text: %w", finder.InFile(name, err))
	}
	return parse(name, data, 0)
}

// Parse is [Load] for a file in memory. It does not keep data.
func Parse(data []byte) (*Font, error) { return ParseCollection(data, 0) }

// ParseCollection returns one font of a TTC or OTC file, counting from 0.
func ParseCollection(data []byte, index int) (*Font, error) {
	if len(data) > MaxFontBytes {
		return nil, overLimit("the font's length", float64(len(data)), MaxFontBytes)
	}
	return parse("font data", data, index)
}

func parse(name string, data []byte, index int) (*Font, error) {
	face, err := parseOpenType(data, index)
	if err != nil {
		return nil, fmt.Errorf("text: %s: %w", name, err)
	}
	return newFont(name, face), nil
}

// FromFace makes a Font of a face, such as a ready-made pixel font. It is drawn
// at the face's own size, with kerning but no shaping. Faces are not safe to share,
// so give each to one Font.
func FromFace(face font.Face) *Font { return newFont("font.Face", runeFace{face: face}) }

// FromColorFace is [FromFace] for a face whose masks are pictures. Their colours are kept,
// and multiplied by that of the style. Errors call the font by name.
func FromColorFace(name string, face font.Face) *Font {
	return newFont(name, runeFace{face: face, colored: true})
}

func newFont(name string, face typeface) *Font {
	return &Font{[]*source{{name: name, tag: new(fontTag), face: face}}}
}

// WithFallback returns a font that takes each letter from f or else from the first
// of others that has it. A line is as tall as f, and as any other font that it uses.
func (f *Font) WithFallback(others ...*Font) *Font {
	all := slices.Clone(f.list())
	if f == nil {
		all = append(all, newBuiltin())
	}
	for _, o := range others {
		all = append(all, o.list()...)
	}
	return &Font{all}
}

func (f *Font) list() []*source {
	if f == nil {
		return nil
	}
	return f.sources
}

// typeface is what font files and font.Face values have in common.
type typeface interface {
	has(r rune) bool
	metrics(em unit) metrics
	// shape appends the glyphs of a run. Those of one cluster come left to right.
	shape(dst []shaped, r run) []shaped
	// mask paints a glyph whose pen is at (shift, 0).
	mask(id uint32, em, shift unit) (*image.Alpha, error)
	// contours returns a glyph's outline from its pen, and the number of its segments, which is 0 if it has none.
	contours(id uint32, em unit) (drawable.Contours, int)
	// colors returns a glyph's own colours, placed as its mask is, or nil if it has none.
	colors(id uint32) *image.NRGBA
}

type metrics struct{ ascent, descent, gap unit }

// run is a stretch of a paragraph in one typeface, script and direction.
type run struct {
	paragraph  []rune
	start, end int
	script     language.Script
	rtl        bool
	em         unit
}

// shaped is a glyph that stands for the runes from cluster onward.
type shaped struct {
	id            uint32
	cluster       int
	x, y, advance unit
	scalable      bool // it can be painted at any size and between pixels
}

// fontTag stands for a source in a cache, which so keeps no font from the collector.
type fontTag struct{ _ byte }

// source guards a typeface, which has state and runs on data that may be damaged.
type source struct {
	name string
	tag  *fontTag
	mu   sync.Mutex
	face typeface
}

func (s *source) use(f func(typeface)) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("text: %s: %w: %v", s.name, errDamaged, cause)
		}
	}()
	f(s.face)
	return nil
}

func (s *source) metrics(em unit) (m metrics, err error) {
	err = s.use(func(f typeface) { m = f.metrics(em) })
	return m, err
}
