package demo

import (
	"cmp"
	"image"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/render"
)

// effects is the light and the particles. Each is a function of the time alone.
type effects struct {
	harbour *art.Harbour
	glows   []glow
	beam    glow
	swarms  []swarm
}

type glow struct {
	id    drawable.ID
	props drawable.Props
}

// A swarm is particles under one id.
type swarm struct {
	glow
	particles drawable.Particles
	move      func(i, ms int) drawable.Particle
}

func newEffects(load *loader, h *art.Harbour) *effects {
	e := &effects{harbour: h}
	light := func(img image.Image, at image.Point, z int, c drawable.Color) glow {
		return glow{load.id(), drawable.Props{
			Image: load.image(img), X: float64(at.X) + 0.5, Y: float64(at.Y) + 0.5, Z: float64(z),
			OriginX: 0.5, OriginY: 0.5, Color: c, Blend: render.Add, Passthrough: true,
		}}
	}
	warm := drawable.RGB(255, 150, 60)
	for _, lamp := range h.Lamps {
		e.glows = append(e.glows, light(art.Glow(lamp.Reach/3), lamp.Flame(), lamp.Foot.Y+1, warm))
	}
	e.glows = append(e.glows, light(art.Glow(14), h.Beacon, 0, warm))
	e.beam = light(art.Beam(), h.Beacon, 0, drawable.Color{})
	e.beam.props.OriginX = 0

	add := func(g glow, count int, move func(i, ms int) drawable.Particle) {
		e.swarms = append(e.swarms, swarm{g, drawable.Particles{List: make([]drawable.Particle, count)}, move})
	}
	add(light(art.Disc(0, 0), image.Point{}, 0, drawable.RGB(230, 230, 255)), len(h.Stars), twinkle(h.Stars, 3100))
	add(light(art.Disc(1, 0), image.Point{}, 0, drawable.RGB(255, 190, 110)), len(h.Glints), twinkle(h.Glints, 1500))
	add(light(art.Glow(3), image.Pt(436, 146), art.Height, drawable.RGB(210, 255, 110)), 16, flit(58, 30))
	add(light(art.Glow(3), image.Pt(52, 186), art.Height, drawable.RGB(210, 255, 110)), 6, flit(40, 14))
	add(light(art.Disc(0, 0), h.Lamps[1].Flame(), art.Height, drawable.RGB(255, 240, 200)), 5, flit(13, 11))
	smoke := light(art.Disc(4, 3), h.Chimney, 0, drawable.RGB(150, 130, 190))
	smoke.props.Blend = render.Normal
	add(smoke, puffs, puff)
	return e
}

func (e *effects) push(sys *drawable.System, ms int) (err error) {
	for i, g := range e.glows {
		g.props.Opacity = thousandths(480 + art.Chance(i, ms/130, 4)*20)
		err = cmp.Or(err, sys.Set(g.id, g.props))
	}
	// Squeezing the beam through nothing and out the other side makes it turn.
	e.beam.props.ScaleX = thousandths(art.Wave(ms+1500, 9000))
	err = cmp.Or(err, sys.Set(e.beam.id, e.beam.props))
	for i := range e.swarms {
		s := &e.swarms[i]
		for n := range s.particles.List {
			s.particles.List[n] = s.move(n, ms)
		}
		err = cmp.Or(err, sys.Set(s.id, s.props), sys.SetShape(s.id, s.particles))
	}
	return err
}

func thousandths(n int) drawable.Factor { return drawable.Times(float64(n) / 1000) }

// sway is a wave from -1000 to 1000 with its own pace and phase for each i and kind.
func sway(i, kind, ms, period int) int {
	period += art.Chance(i, kind, period)
	return art.Wave(ms+art.Chance(kind, i+99, period), period)
}

func twinkle(points []image.Point, period int) func(i, ms int) drawable.Particle {
	return func(i, ms int) drawable.Particle {
		return drawable.Particle{X: float64(points[i].X), Y: float64(points[i].Y), Opacity: thousandths(sway(i, 0, ms, period) / 250 * 250)}
	}
}

// flit wanders within a box round the swarm's position.
func flit(halfWidth, halfHeight int) func(i, ms int) drawable.Particle {
	return func(i, ms int) drawable.Particle {
		wander := func(kind, half int) float64 {
			return float64((sway(i, kind, ms, half*400)*4 + sway(i, kind+1, ms, half*70)) * half / 5000)
		}
		return drawable.Particle{X: wander(1, halfWidth), Y: wander(3, halfHeight), Opacity: thousandths(600 + sway(i, 5, ms, 1800)*2/3)}
	}
}

const puffs = 12

// puff rises, drifts with the wind, swells and fades.
func puff(i, ms int) drawable.Particle {
	const life = 6000
	age := (ms + i*life/puffs) % life * 1000 / life
	return drawable.Particle{
		X: float64(age*age/22000 + sway(i, 6, ms, 2000)*age/400000), Y: float64(-age * (1700 - age) / 48000),
		Scale: thousandths(400 + age*3/2), Opacity: thousandths((1000 - age) * 2 / 5),
	}
}
