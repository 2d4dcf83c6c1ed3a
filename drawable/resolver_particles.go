package drawable

import (
	"fmt"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/render"
)

var errParticle = fmt.Errorf("%w particle: its opacity is not finite, or its flip or blend mode unknown", ErrInvalid)

// emitter is what the particles of one drawable have in common.
type emitter struct {
	list   []Particle
	image  Image
	origin geom.Vec
	paint  render.Pixel
	blend  render.Blend
}

func (em *emitter) colorOf(c *Particle) render.Pixel {
	if c.Color == (Color{}) && c.Opacity == (Factor{}) {
		return em.paint
	}
	return em.fadedColor(c)
}

func (em *emitter) fadedColor(c *Particle) render.Pixel {
	own := c.Color.factor(c.Opacity)
	if em.paint == render.White {
		return own
	}
	return own.Times(em.paint)
}

func (em *emitter) blendOf(c *Particle) render.Blend {
	if c.Blend == render.Normal {
		return em.blend
	}
	return c.Blend
}

// sendParticles sends runs of plain copies and runs of stretched particles by their short ways, and the rest one at a time.
func (r *resolver) sendParticles(list []Particle, p *placement) {
	r.stepInside()
	m := &r.maker
	em := &emitter{list: list, image: p.Image, origin: p.origin(), paint: m.Color, blend: m.Blend}
	bulk, takesBulk := r.copySink()
	batching := takesBulk && m.Features&^render.Linear == 0 && !r.antialiased && !r.crisp
	copying := batching && m.Features == 0 && m.Parent.M == geom.Identity()
	for next := 0; next < len(list); {
		first := next
		if copying {
			next = r.sendParticleCopies(bulk, em, next)
		}
		if batching {
			next = r.sendParticleBatch(bulk, em, next, copying)
		}
		if next == first {
			r.sendParticle(em, next)
			next++
		}
	}
}

// sendParticle is the definition for any particle.
func (r *resolver) sendParticle(em *emitter, number int) {
	m, c := &r.maker, &em.list[number]
	e := r.image(c.imageOr(em.image))
	if e == nil {
		return
	}
	if !c.sound() {
		r.fail(errParticle)
		return
	}
	m.Color, m.Blend = em.colorOf(c), em.blendOf(c)
	if m.Color == 0 {
		return
	}
	c.setPose(&m.Pose, em.origin, e.Extent(), r.scope.snap)
	if !r.sendImagePath(number, len(em.list), c.imageOr(em.image)) {
		r.sendWhole(number, e)
	}
}

// sendParticleCopies sends the particles from first on, up to one that is no plain copy, and
// returns the index of that. The maker's parent must only move them.
func (r *resolver) sendParticleCopies(sink copySink, em *emitter, first int) (next int) {
	m, table := &r.maker, r.model.resources.imageTable()
	list, origin, snap := em.list, em.origin, r.scope.snap
	count := 0
	for next = first; next < len(list); next++ {
		c := &list[next]
		e := table.Find(c.imageOr(em.image).handle)
		if !c.onlyMoved() || !c.sound() || e == nil || !e.HasPixels() {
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
		x, y, src := geom.PixelAfter(corner.X), geom.PixelAfter(corner.Y), e.Src()
		part.number, part.x, part.y, part.image, part.src = int32(next), int32(x), int32(y), e.Base(), src
		shows := geom.Reaches(x, y, src.Dx(), src.Dy(), &m.Wanted)
		part.blend, part.color = em.blendOf(c), em.colorOf(c)
		if shows && part.color != 0 {
			count++
		}
		if count == copiesAtOnce {
			sink.putCopies(r.copies[:])
			count = 0
		}
	}
	if count > 0 {
		sink.putCopies(r.copies[:count])
	}
	return next
}

// sendParticleBatch sends some particles from first on as jobs, and returns the index of the next.
// It stops at one that is out of the ordinary or, with leaveCopies, only moved.
func (r *resolver) sendParticleBatch(sink copySink, em *emitter, first int, leaveCopies bool) (next int) {
	resources, batch := &r.model.resources, r.spriteBatch()
	list := em.list[first:min(first+batchSize, len(em.list))]
	features, count := r.maker.Features|render.Mapped, 0
	for ; count < len(list); count++ {
		c := &list[count]
		e := resources.image(c.imageOr(em.image))
		if leaveCopies && c.onlyMoved() || !c.sound() || e == nil || !e.HasPixels() || resources.imagePath(c.imageOr(em.image)) != nil {
			break
		}
		j := &batch.jobs[count]
		batch.useScratch(count)
		j.Src, j.Image, j.Size = e.Src(), e.Base(), e.Extent()
		j.Blend, j.Features = em.blendOf(c), features
		j.Position, j.Origin, j.Flip = geom.V(c.X, c.Y), em.origin, quad.Flip(c.Flip)
		if r.scope.snap {
			j.Position = j.Position.Rounded()
		}
		j.Scale, j.Pivot, j.Rotation = c.scale(), geom.Vec{}, c.Rotation
		j.Color, j.Outcome = em.colorOf(c), quad.Pending
		if j.Color == 0 {
			j.Outcome = quad.Missed
		}
	}
	if count == 0 {
		return first
	}
	r.makeBatch(count)
	done := 0
	for i := range count {
		if batch.jobs[i].Outcome == quad.Unsettled {
			sink.putJobs(first+done, batch.jobs[done:i])
			r.sendParticle(em, first+i)
			done = i + 1
		}
	}
	sink.putJobs(first+done, batch.jobs[done:count])
	return first + count
}
