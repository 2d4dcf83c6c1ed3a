package vector

import (
	"encoding/binary"
	"image/color"
	"math"
	"slices"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
)

// Figure is an outline with all that decides how it looks.
type Figure struct {
	Outline       Outline
	Fill, Stroke  Ink
	Pen           Pen
	Dash          []float64
	EvenOdd, Hard bool
}

// Equal reports whether the two are the same in every field.
func (f *Figure) Equal(other *Figure) bool {
	return f.Pen == other.Pen && f.EvenOdd == other.EvenOdd && f.Hard == other.Hard && slices.Equal(f.Dash, other.Dash) &&
		f.Fill.equal(&other.Fill) && f.Stroke.equal(&other.Stroke) && f.Outline.Equal(&other.Outline)
}

// Assign makes f a copy of another figure, in the memory that it has.
func (f *Figure) Assign(from *Figure) {
	f.Outline.Reset()
	f.Outline.Append(&from.Outline)
	f.Fill.assign(&from.Fill)
	f.Stroke.assign(&from.Stroke)
	f.Dash = append(f.Dash[:0], from.Dash...)
	f.Pen, f.EvenOdd, f.Hard = from.Pen, from.EvenOdd, from.Hard
}

func (f *Figure) stroked() bool { return f.Stroke.Kind != NoInk && f.Pen.Width > 0 }

func (f *Figure) dashed() bool { return dashPeriod(f.Dash) > 0 }

// Dashes returns a bound on the number of dashes and gaps in the stroke.
func (f *Figure) Dashes() float64 {
	if !f.stroked() || !f.dashed() {
		return 0
	}
	perPeriod := len(f.Dash)
	if perPeriod%2 == 1 {
		perPeriod *= 2
	}
	return f.Outline.lengthBound() / dashPeriod(f.Dash) * float64(perPeriod)
}

// Bounds returns a box round all that the figure draws, once m has moved it.
func (f *Figure) Bounds(m geom.Matrix) geom.Area {
	if f.Outline.Len() == 0 || !f.stroked() && f.Fill.Kind == NoInk {
		return geom.Area{}
	}
	hull := f.Outline.hull(m)
	if !f.stroked() {
		return hull
	}
	reach := geom.V(geom.V(m.XX, m.XY).Length(), geom.V(m.YX, m.YY).Length()).Scaled(f.Pen.reach())
	return geom.Between(hull.Min().Minus(reach), hull.Max().Plus(reach))
}

// OnlyColor returns the figure's colour, if it is all drawn in one solid ink.
func (f *Figure) OnlyColor() (c color.NRGBA, ok bool) {
	if f.stroked() {
		return f.Stroke.Color, f.Stroke.Kind == SolidInk && f.Fill.Kind == NoInk
	}
	return f.Fill.Color, f.Fill.Kind == SolidInk
}

// AppendKey appends bytes that differ between any two figures that look different, but for
// the colour that [Figure.OnlyColor] returns.
func (f *Figure) AppendKey(key []byte) []byte {
	flag := func(on bool) byte {
		if on {
			return 1
		}
		return 0
	}
	key = append(key, flag(f.EvenOdd), flag(f.Hard), byte(f.Pen.Cap), byte(f.Pen.Join))
	key = appendNumbers(key, f.Pen.Width, f.Pen.MiterLimit, f.Pen.DashOffset, float64(len(f.Dash)))
	key = appendNumbers(key, f.Dash...)
	_, oneColor := f.OnlyColor()
	for _, ink := range [...]*Ink{&f.Fill, &f.Stroke} {
		key = append(key, byte(ink.Kind))
		if !oneColor {
			key = ink.appendKey(key)
		}
	}
	key = appendNumbers(key, float64(f.Outline.Len()))
	for _, verb := range f.Outline.verbs {
		key = append(key, byte(verb))
	}
	for _, p := range f.Outline.points {
		key = appendNumbers(key, p.X, p.Y)
	}
	return key
}

func (i *Ink) appendKey(key []byte) []byte {
	key = append(key, i.Color.R, i.Color.G, i.Color.B, i.Color.A)
	key = appendNumbers(key, i.From.X, i.From.Y, i.To.X, i.To.Y, i.Radius, float64(len(i.Stops)))
	for _, s := range i.Stops {
		key = append(appendNumbers(key, s.At), s.Color.R, s.Color.G, s.Color.B, s.Color.A)
	}
	return key
}

func appendNumbers(key []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(x))
	}
	return key
}
