package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/multiplane2d/multiplane/drawable"
)

var (
	errForeign = errors.New("not a TTF or OTF font")
	errWeb     = errors.New("a WOFF web font: convert it to TTF or OTF")
	errCutOff  = errors.New("the font file is cut off")
	errDamaged = errors.New("the font is damaged")
	errBitmaps = errors.New("the font has no outlines, and embedded bitmaps are not drawn")
)

// maxEntries bounds the fonts of a collection and the tables of a font.
const maxEntries = 256

// openType is a font file as a typeface. It shapes in font units and scales afterwards.
type openType struct {
	face    *font.Face
	shaper  *harfbuzz.Font
	buffer  *harfbuzz.Buffer // its own, since a buffer remembers each font that it meets
	accents *accents
}

func newBuiltin() *source {
	f, err := parse("built-in font", goregular.TTF, 0)
	if err != nil {
		panic(err)
	}
	return f.sources[0]
}

func parseOpenType(data []byte, index int) (_ *openType, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errDamaged, cause)
		}
	}()
	if err := checkDirectories(data); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	if index < 0 || index >= len(loaders) {
		return nil, fmt.Errorf("no font %d: it holds %d, counted from 0", index, len(loaders))
	}
	has := func(table string) bool { return loaders[index].HasTable(opentype.MustNewTag(table)) }
	if !has("glyf") && !has("CFF ") && !has("CFF2") {
		return nil, errBitmaps
	}
	parsed, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	face := font.NewFace(parsed)
	// The parser drops an outline table that it cannot read, and says nothing.
	if _, ok := face.GlyphDataOutline(0); !ok {
		return nil, fmt.Errorf("%w: its outlines cannot be read", errDamaged)
	}
	o := &openType{face: face, shaper: harfbuzz.NewFont(face), buffer: harfbuzz.NewBuffer()}
	if table, err := loaders[index].RawTable(opentype.MustNewTag("CFF ")); err == nil {
		o.accents = readAccents(table)
	}
	return o, nil
}

// checkDirectories makes sure that every table lies inside the file. The parser
// allocates whatever length a table claims, and passes over those that are cut off.
func checkDirectories(data []byte) error {
	if !bytes.HasPrefix(data, []byte("ttcf")) {
		return checkDirectory(data, 0)
	}
	if len(data) < 12 {
		return errCutOff
	}
	count := number(data, 8)
	if count > maxEntries {
		return fmt.Errorf("%w: it claims %d fonts", errDamaged, count)
	}
	if 12+4*count > int64(len(data)) {
		return errCutOff
	}
	for i := range count {
		at := number(data, 12+4*i)
		if at+4 > int64(len(data)) {
			return errCutOff
		}
		if err := checkDirectory(data, at); err != nil {
			return err
		}
	}
	return nil
}

func checkDirectory(data []byte, at int64) error {
	size := int64(len(data))
	switch string(data[at:min(at+4, size)]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "wOFF", "wOF2":
		return errWeb
	default:
		return errForeign
	}
	if at+12 > size {
		return errCutOff
	}
	count := number(data, at+4) >> 16
	if count > maxEntries {
		return fmt.Errorf("%w: it claims %d tables", errDamaged, count)
	}
	for i := range count {
		entry := at + 12 + 16*i
		if entry+16 > size || number(data, entry+8)+number(data, entry+12) > size {
			return errCutOff
		}
	}
	return nil
}

func number(data []byte, at int64) int64 { return int64(binary.BigEndian.Uint32(data[at:])) }

// scale converts font units. It adds nothing to a product, so nothing can be fused.
func (o *openType) scale(v float32, em unit) unit {
	const far = 1 << 30
	return unit(max(-far, min(far, math.Round(float64(v)*float64(em)/float64(o.face.Upem())))))
}

func (o *openType) has(r rune) bool {
	id, ok := o.face.NominalGlyph(r)
	return ok && id != 0
}

func (o *openType) metrics(em unit) metrics {
	e := o.shaper.ExtentsForDirection(harfbuzz.LeftToRight)
	return metrics{o.scale(e.Ascender, em), o.scale(-e.Descender, em), o.scale(e.LineGap, em)}
}

func (o *openType) shape(dst []shaped, r run) []shaped {
	b := o.buffer
	b.Clear()
	b.AddRunes(r.paragraph, r.start, r.end-r.start)
	b.Props = harfbuzz.SegmentProperties{Script: r.script, Direction: harfbuzz.LeftToRight}
	if r.rtl {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	b.Shape(o.shaper, nil)
	for i, info := range b.Info {
		p := &b.Pos[i]
		dst = append(dst, shaped{
			id: uint32(info.Glyph), cluster: info.Cluster, scalable: true,
			x: o.scale(float32(p.XOffset), r.em), y: -o.scale(float32(p.YOffset), r.em),
			advance: o.scale(float32(p.XAdvance), r.em),
		})
	}
	if len(b.Info) > longText {
		o.buffer = harfbuzz.NewBuffer()
	}
	return dst
}

func (*openType) colors(uint32) *image.NRGBA { return nil }

// components returns a glyph itself, and the others that it is made of.
func (o *openType) components(id uint32) []component {
	return append([]component{{id: font.GID(id)}}, o.accents.components(font.GID(id))...)
}

func (o *openType) mask(id uint32, em, shift unit) (*image.Alpha, error) {
	var p path
	for _, c := range o.components(id) {
		o.trace(&p, c, em, shift)
	}
	return p.fill()
}

func (o *openType) trace(p *path, c component, em, shift unit) {
	outline, _ := o.face.GlyphDataOutline(c.id)
	for _, s := range outline.Segments {
		var controls [3]point
		args := s.ArgsSlice()
		for i, a := range args {
			controls[i] = point{o.scale(a.X+c.x, em) + shift, -o.scale(a.Y+c.y, em)}
		}
		if s.Op == opentype.SegmentOpMoveTo {
			p.moveTo(controls[0])
		} else {
			p.curveTo(controls[:len(args)])
		}
	}
}

// contours keeps the curves that mask flattens and rounds, since a zoom may magnify them at will.
func (o *openType) contours(id uint32, em unit) (all drawable.Contours, segments int) {
	inPixels := func(v float32) float64 { return float64(v) * float64(em) / (float64(o.face.Upem()) * float64(pixel)) }
	for _, c := range o.components(id) {
		outline, _ := o.face.GlyphDataOutline(c.id)
		segments += len(outline.Segments)
		for _, s := range outline.Segments {
			var x, y [len(s.Args)]float64
			for i, a := range s.ArgsSlice() {
				x[i], y[i] = inPixels(a.X+c.x), -inPixels(a.Y+c.y)
			}
			switch s.Op {
			case opentype.SegmentOpMoveTo:
				all.Close()
				all.MoveTo(x[0], y[0])
			case opentype.SegmentOpLineTo:
				all.LineTo(x[0], y[0])
			case opentype.SegmentOpQuadTo:
				all.QuadTo(x[0], y[0], x[1], y[1])
			case opentype.SegmentOpCubeTo:
				all.CubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
			}
		}
	}
	all.Close()
	return all, segments
}
