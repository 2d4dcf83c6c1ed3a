package drawable

import (
	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/render"
)

// Most particles and tiles are plain copies. Sending those one at a time would cost several
// times their arithmetic in calls, so they go in bulk to a sink that can take them so.

// copyPart is a part that shows all of an image that is no render target, and is only moved.
type copyPart struct {
	number int32
	x, y   int32 // its first pixel, which reaches the wanted ones
	image  uint32
	src    render.Box
	color  render.Pixel
	blend  render.Blend
}

type copySink interface {
	putCopies(parts []copyPart)
}

// copiesAtOnce is enough to hide the cost of a call.
const copiesAtOnce = 64

// sendCopiesTo names the sink that was last aimed at as one that takes copies in bulk.
func (r *resolver) sendCopiesTo(sink copySink) { r.copySink = sink }

// sendParticleCopies sends the particles from first on, up to one that is no plain copy, and
// returns the index of that. The drawable's own space must be the maker's parent, and only moved.
func (r *resolver) sendParticleCopies(list []Particle, first int, p *placement, paint render.Pixel, blend render.Blend) int {
	m, table := &r.maker, r.model.resources.imageTable()
	origin, snap := p.origin(), r.scope.snap
	i, count := first, 0
	for ; i < len(list); i++ {
		c := &list[i]
		e := table.Find(c.imageOr(p.Image).handle)
		if !c.onlyMoved() || e == nil || e.IsTarget() || e.Empty() || c.Blend >= render.BlendCount {
			break
		}
		corner := geom.V(c.X, c.Y)
		if snap {
			corner = corner.Rounded()
		}
		corner = corner.Minus(m.Parent.Near).Minus(origin.Times(e.Extent())).Plus(m.Parent.At)
		if !geom.NearScreen(corner) {
			break
		}
		part := &r.copies[count%copiesAtOnce]
		part.color, part.blend = paint, blend
		if c.Blend != render.Normal {
			part.blend = c.Blend
		}
		x, y, src := geom.PixelAfter(corner.X), geom.PixelAfter(corner.Y), e.Src()
		part.number, part.x, part.y, part.image, part.src = int32(i), int32(x), int32(y), e.Base(), src
		shows := geom.Reaches(x, y, src.Dx(), src.Dy(), &m.Wanted)
		if c.Color != (Color{}) || c.Opacity != (Factor{}) {
			if !geom.Finite(c.Opacity.Value()) {
				break
			}
			part.color = c.Color.factor(c.Opacity).Times(paint)
		}
		if shows && part.color != 0 {
			count++
		}
		if count == copiesAtOnce {
			r.copySink.putCopies(r.copies[:])
			count = 0
		}
	}
	if count > 0 {
		r.copySink.putCopies(r.copies[:count])
	}
	return i
}
