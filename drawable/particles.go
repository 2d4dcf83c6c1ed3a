package drawable

import (
	"fmt"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

var errParticle = fmt.Errorf("%w particle: its opacity is not finite or its blend mode unknown", ErrInvalid)

// Particles is many sprites under one id, drawn in the order of the slice with no
// sorting. The drawable's origin is that of each particle's image. A particle that
// cannot be drawn is skipped, and the drawable is listed in [System.Faults].
type Particles struct{ List []Particle }

// Particle is one sprite of [Particles]. Its colour and opacity multiply the drawable's.
type Particle struct {
	X, Y     float64 // in the drawable's own space
	Image    Image   // the zero Image is the drawable's
	Scale    Factor
	Rotation float64
	Opacity  Factor
	Color    Color
	Blend    render.Blend // Normal is the drawable's mode
}

func (Particles) isShape()                      {}
func (s *Particles) assign(from Particles) bool { return assignSlice(&s.List, from.List) }
func (s *Particles) shape() Shape               { return Particles{slices.Clone(s.List)} }
func (s *Particles) size() vec                  { return vec{} }
func (Particles) problem() string               { return "" }

func (c *Particle) image(p *Props) Image {
	if c.Image == (Image{}) {
		return p.Image
	}
	return c.Image
}

func (c *Particle) place(o *pose, p *Props, size vec, snap bool) {
	m, shift := identity(), vec{-float64(p.OriginX * size.x), -float64(p.OriginY * size.y)}
	if o.position = (vec{c.X, c.Y}); snap {
		o.position = o.position.rounded()
	}
	if c.Scale.bits != 0 || c.Rotation != 0 {
		m = turn(c.Rotation).after(matrix{xx: c.Scale.Value(), yy: c.Scale.Value()})
		shift = m.apply(shift)
	}
	o.m, o.shift = m, shift
}

func (s *Particles) bounds(sys *System, p *Props) area {
	var all area
	for i := range s.List {
		size := sys.measureImage(s.List[i].image(p))
		for _, snap := range [...]bool{false, true} {
			var o pose
			s.List[i].place(&o, p, size, snap)
			if b := o.bounds(sized(size)); b != everywhere {
				all = all.union(b)
			}
		}
	}
	return all
}

func (s *Particles) resolve(r *resolver, p *Props) {
	r.parent = r.pose.within(&r.parent)
	factor, blend := r.color, r.blend
	for i := range s.List {
		c := &s.List[i]
		e := r.image(c.image(p))
		if e == nil {
			continue
		}
		if c.Blend >= render.BlendCount || !finite(c.Opacity.Value()) {
			r.fail(errParticle)
			continue
		}
		r.color, r.blend = factor, blend
		if c.Color != (Color{}) || c.Opacity.bits != 0 {
			if r.color = c.Color.factor(c.Opacity); factor != render.White {
				r.color = r.color.Times(factor)
			}
		}
		if c.Blend != render.Normal {
			r.blend = c.Blend
		}
		if r.color != 0 {
			c.place(&r.pose, p, e.extent(), r.sc.snap)
			r.whole(i, e)
		}
	}
}
