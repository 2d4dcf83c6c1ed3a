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
	linear bool
	scope  *scope
	space  geom.Space // that the particles lie in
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

// sendParticles offers the particles to the sink's kernel, and sends those that it leaves.
func (r *resolver) sendParticles(list []Particle, p *placement) {
	r.stepInside()
	m, em := &r.maker, &r.emitter
	*em = emitter{
		list: list, image: p.Image, origin: p.origin(), paint: m.Color, blend: m.Blend,
		linear: m.Features&render.Linear != 0, scope: r.scope, space: m.Parent,
	}
	bulk, takesBulk := r.copySink()
	if !takesBulk || m.Features&^render.Linear != 0 || r.antialiased || r.crisp {
		for number := range list {
			r.sendParticle(em, number)
		}
	} else {
		// The longer the kernel takes nothing, the less often it is asked.
		stretch := leastStretch
		for first := 0; first < len(list); {
			next := bulk.placeParticles(em, first)
			if next == first {
				stretch *= 2
			} else {
				stretch = leastStretch
			}
			first = min(next+stretch, len(list))
			r.sendParticleRuns(bulk, em, next, first)
		}
	}
	*em = emitter{}
}

// leastStretch is how many particles are sent where the kernel has stopped, which is one step of it.
const leastStretch = 8

// sendParticleRuns sends runs of plain copies and runs of stretched particles by their short ways, and the rest one at a time.
func (r *resolver) sendParticleRuns(sink copySink, em *emitter, next, end int) {
	copying := !em.linear && em.space.M == geom.Identity()
	for next < end {
		first := next
		if copying {
			next = r.sendParticleCopies(sink, em, next, end)
		}
		next = r.sendParticleBatch(sink, em, next, end, copying)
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

// sendParticleCopies sends the particles from first up to end, or to one that is no plain copy, and
// returns the index of that. The maker's parent must only move them.
func (r *resolver) sendParticleCopies(sink copySink, em *emitter, first, end int) (next int) {
	m, table := &r.maker, r.model.resources.imageTable()
	list, origin, snap := em.list[:end], em.origin, r.scope.snap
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

// sendParticleBatch sends some of the particles from first to end as jobs, and returns the index of the next.
// It stops at one that is out of the ordinary or, with leaveCopies, only moved.
func (r *resolver) sendParticleBatch(sink copySink, em *emitter, first, end int, leaveCopies bool) (next int) {
	resources, batch := &r.model.resources, r.spriteBatch()
	list := em.list[first:min(first+batchSize, end)]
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
