package demo

import (
	"image"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
)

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

// ember flies up from a fire and goes out.
func ember(i, ms int) drawable.Particle {
	life := 900 + art.Chance(i, 7, 700)
	round, age := (ms+i*317)/life, (ms+i*317)%life*1000/life
	return drawable.Particle{
		X: float64(art.Chance(i, round, 25) - 12 + sway(i, 8, ms, 500)*age/300000), Y: float64(-age / 42),
		Opacity: thousandths(1400 - age*14/10),
	}
}

// The fireworks are some shells, each of which bursts into stars with short tails.
const (
	shells, stars, tail = 4, 36, 3
	fireworkParticles   = shells * stars * tail
	climb, burn         = 600, 1800 // milliseconds
)

// firework takes the time since the fuse was lit. Shells go up from the swarm's position.
func firework(i, ms int) drawable.Particle {
	shell, star, lag := i/(stars*tail), i/tail%stars, i%tail
	ms -= shell*(climb+burn)/shells + lag*70
	if ms < 0 {
		return drawable.Particle{Opacity: thousandths(0)}
	}
	round, age := ms/(climb+burn)*shells+shell, ms%(climb+burn)
	x, y := art.Chance(round, 1, 220)-130, -62-art.Chance(round, 2, 40)
	if age < climb {
		return drawable.Particle{X: float64(x * age / climb), Y: float64(y * age / climb), Color: warm(), Opacity: thousandths(600 - star*600)}
	}
	age = (age - climb) * 1000 / burn
	reach := (1000 - (1000-age)*(1000-age)/1000*(1000-age)/1000) * (22 + star%2*14 + art.Chance(star, round, 5))
	across, down := art.Wave(star, stars), art.Wave(star+stars/4, stars)
	colors := [...]drawable.Color{drawable.RGB(255, 90, 120), drawable.RGB(255, 210, 90), drawable.RGB(90, 230, 255), drawable.RGB(140, 255, 130), drawable.RGB(220, 140, 255)}
	return drawable.Particle{
		X: float64(x + across*reach/1000000), Y: float64(y + down*reach/1000000 + age*age/70000),
		Color: colors[round%len(colors)], Opacity: thousandths((1000 - age) * 2 / (lag + 1)),
	}
}
