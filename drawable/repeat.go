package drawable

import (
	"math"

	"github.com/multiplane2d/multiplane/render"
)

// Repeat fills a rectangle with copies of the drawable's Image. Its cost follows
// the part that is visible.
type Repeat struct {
	Width, Height float64
	// OffsetX and OffsetY are the point of the image at the top left corner.
	OffsetX, OffsetY float64
}

func (Repeat) isShape()                       {}
func (s *Repeat) assign(from Repeat) bool     { return assignValue(s, from) }
func (s *Repeat) shape() Shape                { return *s }
func (s *Repeat) size() vec                   { return vec{s.Width, s.Height} }
func (s *Repeat) bounds(*System, *Props) area { return sized(s.size()) }

func (s Repeat) problem() string {
	if !allFinite(s.OffsetX, s.OffsetY) {
		return "the offset of its repeat is not finite"
	}
	return sizeProblem(s.Width, s.Height)
}

func (s *Repeat) resolve(r *resolver, p *Props) {
	e := r.image(p.Image)
	if e == nil {
		return
	}
	offset := vec{wrap(s.OffsetX, e.extent().x), wrap(s.OffsetY, e.extent().y)}
	if r.features&(render.Linear|render.Custom) == 0 { // these would show which seams are inside the copy
		tiled := r.s.images.tiledCopy(p.Image.slot)
		e = &r.s.images.entries[tiled]
	}
	whole, t, copying, base := sized(s.size()), e.texture(), r.copying(), r.pose.base(&r.parent)
	all := t.all()
	var c cells
	c.find(r, whole, e.extent(), offset)
	for y := range c.down {
		rowPart, y0, y1 := c.row(y)
		for x := range c.across {
			part, x0, x1 := c.column(x)
			a := area{x0, y0, x1, y1}.intersect(whole)
			uv := area{a.x0 - x0, a.y0 - y0, all.x1 - (x1 - a.x1), all.y1 - (y1 - a.y1)}.intersect(all)
			if copying && uv == all {
				r.copy(rowPart+part, vec{x0, y0}.plus(base), e)
			} else if !uv.empty() { // far out, rounding is larger than a cell
				r.rect(rowPart+part, a, t, uv)
			}
		}
	}
}

// wrap returns x's place within a period that is a whole number.
func wrap(x, period float64) float64 {
	if math.Abs(x) > 1<<50 { // below this the product is exact
		x = math.Mod(x, period)
	}
	return max(x-float64(math.Floor(x/period)*period), 0)
}
