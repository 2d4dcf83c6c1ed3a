package drawable

import (
	"fmt"

	"github.com/multiplane2d/multiplane/render"
)

var errBorders = fmt.Errorf("%w nine-slice: its borders are larger than its image", ErrInvalid)

// NineSlice stretches the drawable's Image to a size while its corners keep
// theirs. Where the size is too small for the borders, they shrink in proportion.
type NineSlice struct {
	Width, Height float64
	// The borders, in pixels of the image.
	Left, Top, Right, Bottom int
}

func (NineSlice) isShape()                       {}
func (s *NineSlice) assign(from NineSlice) bool  { return assignValue(s, from) }
func (s *NineSlice) shape() Shape                { return *s }
func (s *NineSlice) size() vec                   { return vec{s.Width, s.Height} }
func (s *NineSlice) bounds(*System, *Props) area { return sized(s.size()) }

func (s NineSlice) problem() string {
	if min(s.Left, s.Top, s.Right, s.Bottom) < 0 || max(s.Left, s.Top, s.Right, s.Bottom) > render.MaxImageSide {
		return "a border of its nine-slice is negative or larger than any image"
	}
	return sizeProblem(s.Width, s.Height)
}

func (s *NineSlice) resolve(r *resolver, p *Props) {
	e := r.image(p.Image)
	if e == nil {
		return
	}
	if s.Left+s.Right > e.src.Dx() || s.Top+s.Bottom > e.src.Dy() {
		r.fail(errBorders)
		return
	}
	columns := sliceAxis(s.Width, e.src.X0, e.src.X1, s.Left, s.Right)
	rows := sliceAxis(s.Height, e.src.Y0, e.src.Y1, s.Top, s.Bottom)
	for y, row := range &rows {
		for x, column := range &columns {
			t := texture{image: e.base, src: render.Box{X0: column.first, Y0: row.first, X1: column.end, Y1: row.end}}
			if !t.all().empty() {
				r.rect(3*y+x, area{column.from, row.from, column.to, row.to}, t, t.all())
			}
		}
	}
}

// strip is a column or a row of a nine-slice.
type strip struct {
	from, to   float64
	first, end uint16 // texels
}

func sliceAxis(length float64, first, end uint16, before, after int) [3]strip {
	near, far := float64(before), length-float64(after)
	if near > far {
		near = length * float64(before) / float64(before+after)
		far = near
	}
	middle := strip{near, far, first + uint16(before), end - uint16(after)}
	if middle.first == middle.end { // the image has no middle, so stretch the texels beside it
		middle.first = max(middle.first, first+1) - 1
		middle.end = middle.first + 1
	}
	return [3]strip{{0, near, first, first + uint16(before)}, middle, {far, length, end - uint16(after), end}}
}
