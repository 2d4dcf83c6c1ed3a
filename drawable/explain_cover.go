package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// cover takes out of pixels what is painted over after the last of chain in a view. It
// returns the slot that took the last of them, or 0 if some are left.
func (t *tracer) cover(pixels *pixelSet, view int, chain []uint32) (by uint32) {
	s, subject := t.s, chain[len(chain)-1]
	all, passed := *pixels, false
	all.bits = slices.Clone(pixels.bits)
	t.walkViews(view, func(i uint32) {
		own := t.path[1:] // the groups that hold i and not the subject
		for n := 0; t.view == view && len(own) > 0 && n < len(chain) && own[0].slot == chain[n]; n++ {
			if own = own[1:]; chain[n] == subject {
				passed = true
				return
			}
		}
		if t.view == view && (!passed || i == subject) {
			passed = passed || i == subject
			return
		}
		if t.view != view && t.camera.view.Material != (Material{}) { // its pixels are not known
			return
		}
		apart := false // i is composed on its own first, so it may cut holes in a cover
		for _, l := range own {
			d := &s.slots[l.slot]
			if d.flags&custom != 0 || d.factor.Alpha() != 255 || d.blend != render.Normal && d.blend != render.Copy {
				return
			}
			apart = apart || d.factor != render.White || d.blend != render.Normal || d.props.recolored() || l.mask != nil
		}
		_ = t.pieces(i, func(p *piece) {
			cuts := apart && (p.quad.Blend == render.Erase || !p.quad.Blend.IgnoresClear())
			for at := range pixelsOf(p.box.Intersect(pixels.within)) {
				if !all.has(at) || pixels.has(at) == cuts {
					continue
				}
				a, covers := t.alpha(p, at)
				if cuts && covers {
					pixels.set(at, true)
				} else if a == 255 && (p.quad.Blend == render.Normal || p.quad.Blend == render.Copy) && t.through(own, at) == 255 {
					pixels.set(at, false)
					by = i
				}
			}
		})
	})
	if pixels.count > 0 {
		return 0
	}
	return by
}
