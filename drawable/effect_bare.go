package drawable

import (
	"image"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Where it can, a plan starts from a sprite's own image, and not from a picture of the sprite. That spares a pass.
// Such an image is bare: it has no clear border, so each step that reads past its edge must see to that itself.

// givenBare makes the result the texels src of an image, stretched over an area and perhaps mirrored.
func (p *effectPlan) givenBare(img uint32, src, area image.Rectangle, flip Flip) {
	l := p.copyOf(p.given(img, src, area))
	p.pictures[l.picture].bare = true
	l.step = geom.V(float64(src.Dx())/float64(area.Dx()), float64(src.Dy())/float64(area.Dy()))
	corner := area.Min // where the first texel lies
	if flip&FlipX != 0 {
		l.step.X, corner.X = -l.step.X, area.Max.X
	}
	if flip&FlipY != 0 {
		l.step.Y, corner.Y = -l.step.Y, area.Max.Y
	}
	l.shift = vecOf(src.Min).Minus(vecOf(corner).Times(l.step))
	p.layers = append(p.layers[:0], l)
}

// isBare reports whether the result is still what givenBare made it.
func (p *effectPlan) isBare() bool {
	l := p.top()
	return len(p.layers) == 1 && p.pictures[l.picture].bare && !l.linear && l.shader == nil && l.recolor == render.Recolor{}
}

// single makes the result one layer that further steps can start from, and returns a copy of it.
func (p *effectPlan) single() effectLayer {
	if !p.isBare() {
		p.flatten()
	}
	return *p.top()
}

// fadeRim cuts a linear layer of a bare picture into its middle and its rim. Sampling repeats the picture's
// edges where it should mix them with clear, so each part of the rim is faded by as much.
func (p *effectPlan) fadeRim() {
	whole := *p.top()
	texels := p.pictures[whole.picture].bounds
	columns := rimOf(whole.area.Min.X, whole.area.Max.X, whole.step.X, whole.shift.X, texels.Min.X, texels.Max.X)
	rows := rimOf(whole.area.Min.Y, whole.area.Max.Y, whole.step.Y, whole.shift.Y, texels.Min.Y, texels.Max.Y)
	p.layers = p.layers[:0]
	for _, row := range rows {
		for _, column := range columns {
			part := whole
			part.area = image.Rect(column.from, row.from, column.to, row.to)
			part.color = render.White.Scale(uint32(float64(255*column.share*row.share) + 0.5))
			p.add(part)
		}
	}
}

// rimSpan is some pixels of one axis, and how much of what they sample lies inside a picture.
type rimSpan struct {
	from, to int
	share    float64
}

// rimOf returns the middle pixels of a layer, its first and its last. The step must be at least 1.
func rimOf(from, to int, step, shift float64, firstTexel, endTexel int) [3]rimSpan {
	one := func(pixel int) rimSpan {
		place := float64((float64(pixel)+0.5)*step) + shift
		return rimSpan{pixel, pixel + 1, min(place-float64(firstTexel)+0.5, float64(endTexel)+0.5-place, 1)}
	}
	if to-from < 2 {
		return [3]rimSpan{{from, to, one(from).share}}
	}
	return [3]rimSpan{{from + 1, to - 1, 1}, one(from), one(to - 1)}
}
