package gameobj

import (
	"cmp"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/multiplane2d/multiplane/drawable"
)

// DefaultMaxParticles is the most that an [Emitter] keeps alive if it does not say.
const DefaultMaxParticles = 10_000

// An Emitter makes particles, moves them and lets them die. It holds no drawable: give
// its [Emitter.Particles] to one in each tick. The same fields and calls give the same
// particles on every processor.
//
// Each spread is the most by which a particle differs from the value before it, either
// way. Changing the fields down to Aligned affects only the particles that are born later.
type Emitter struct {
	// Seed chooses the random numbers. Emitters with the same one make the same choices.
	Seed uint64
	// X and Y are where particles are born, in the drawable's own space, and Radius is that
	// of a disc round there.
	X, Y, Radius float64
	// Rate is the particles born in a second, evenly through each tick.
	Rate float64
	// Life defaults to a second.
	Life, LifeSpread time.Duration
	// Speed is in pixels a second.
	Speed, SpeedSpread float64
	// Angle is in degrees clockwise from the right. A spread of 180 goes every way.
	Angle, AngleSpread float64
	// Aligned turns each particle to the angle at which it sets out.
	Aligned bool

	// GravityX and GravityY are added to the velocity in each second.
	GravityX, GravityY float64
	// Sizes and Colors are spaced evenly from birth to death, and mixed in between. Both multiply
	// the drawable's own, so end with a clear colour to fade out. With none, nothing changes.
	Sizes  []float64
	Colors []color.NRGBA
	// Max is the most that are alive at once, and no more are born until some die.
	Max int

	alive []particle // oldest first
	shown []drawable.Particle
	born  uint64
	// owed is the part of a particle that the Rate has yet to bear, times the nanoseconds
	// in a second. That keeps it exact for a whole Rate.
	owed float64
}

type particle struct {
	at, velocity vec
	rotation     float64
	age, life    time.Duration
}

// Len returns how many particles are alive.
func (e *Emitter) Len() int { return len(e.alive) }

// Clear removes every particle.
func (e *Emitter) Clear() { e.alive = e.alive[:0] }

// Burst moves the emitter to a point, and bears count particles there at once.
func (e *Emitter) Burst(x, y float64, count int) {
	e.X, e.Y = x, y
	for range min(count, e.room()) {
		e.bear(0)
	}
}

func (e *Emitter) room() int {
	return cmp.Or(max(e.Max, 0), DefaultMaxParticles) - len(e.alive)
}

// Update moves the particles on by dt, removes those whose life is over, and bears
// those that the Rate calls for. A particle's path does not depend on the length of a tick.
func (e *Emitter) Update(dt time.Duration) {
	if dt <= 0 {
		return
	}
	kept := e.alive[:0]
	for _, p := range e.alive {
		if e.advance(&p, dt) {
			kept = append(kept, p)
		}
	}
	e.alive = kept
	if !(e.Rate > 0) {
		return
	}
	const second = float64(time.Second)
	rate := min(e.Rate, second) // no clock could part more births than that
	e.owed += float64(rate * float64(dt))
	due := math.Floor(e.owed / second)
	e.owed = math.Mod(e.owed, second)
	// Where there is no room for all, the youngest are born, since a long tick may outlast the others.
	for younger := int(min(due, float64(e.room()))) - 1; younger >= 0; younger-- {
		age := (e.owed + float64(float64(younger)*second)) / rate
		e.bear(time.Duration(min(age, float64(dt))))
	}
}

// bear adds a particle that was born some time ago, unless it has died since.
func (e *Emitter) bear(age time.Duration) {
	var random rand.PCG
	random.Seed(e.Seed, e.born)
	e.born++
	spread := func(most float64) float64 { return float64(most * signedRandom(&random)) }

	angle := e.Angle + spread(e.AngleSpread)
	speed := e.Speed + spread(e.SpeedSpread)
	p := particle{
		at:       vec{e.X, e.Y},
		velocity: polar(angle, speed),
		life:     cmp.Or(e.Life, time.Second) + time.Duration(spread(float64(e.LifeSpread))),
	}
	if e.Radius != 0 {
		// The square root spreads them evenly over the disc's area.
		distance := e.Radius * math.Sqrt(math.Abs(spread(1)))
		p.at = p.at.plus(polar(spread(180), distance))
	}
	if e.Aligned {
		p.rotation = angle
	}
	if e.advance(&p, age) {
		e.alive = append(e.alive, p)
	}
}

func polar(degrees, length float64) vec {
	x, y := UnitVector(degrees)
	return vec{x, y}.times(length)
}

// signedRandom returns a number from -1 up to 1.
func signedRandom(random *rand.PCG) float64 {
	return float64(float64(int64(random.Uint64())) / -math.MinInt64)
}

// advance moves a particle on, and reports whether it is still alive.
func (e *Emitter) advance(p *particle, dt time.Duration) bool {
	if p.life <= 0 || dt >= p.life-p.age {
		return false
	}
	p.age += dt
	seconds := float64(dt) / float64(time.Second)
	gained := vec{e.GravityX, e.GravityY}.times(seconds)
	p.at = p.at.plus(p.velocity.plus(gained.times(0.5)).times(seconds))
	p.velocity = p.velocity.plus(gained)
	return true
}

// RemoveFunc removes each particle at whose position hit returns true, as a wall stops
// bullets. The function may use other emitters, but not this one.
func (e *Emitter) RemoveFunc(hit func(x, y float64) bool) {
	e.alive = slices.DeleteFunc(e.alive, func(p particle) bool { return hit(p.at.x, p.at.y) })
}

// Particles returns the shape to give to [drawable.System.SetShape], with the youngest
// particle in front. Its list is reused by the next call.
func (e *Emitter) Particles() drawable.Particles {
	e.shown = e.shown[:0]
	for i := range e.alive {
		p := &e.alive[i]
		shown := drawable.Particle{X: p.at.x, Y: p.at.y, Rotation: p.rotation}
		lived := float64(p.age) / float64(p.life)
		if len(e.Sizes) > 0 {
			from, to, part := stopsAround(e.Sizes, lived)
			shown.Scale = drawable.Times(interpolate(from, to, part))
		}
		if len(e.Colors) > 0 {
			shown.Color = interpolateColor(stopsAround(e.Colors, lived))
		}
		e.shown = append(e.shown, shown)
	}
	return drawable.Particles{List: e.shown}
}

// stopsAround returns the two of some evenly spaced stops that a fraction lies between,
// and how far it is from the first to the second.
func stopsAround[T any](stops []T, fraction float64) (from, to T, part float64) {
	last := len(stops) - 1
	place := float64(fraction * float64(last))
	i := int(place)
	return stops[i], stops[min(i+1, last)], place - float64(i)
}

func interpolate(from, to, part float64) float64 { return from + float64((to-from)*part) }

// interpolateColor weighs each colour by its alpha, so that fading to a clear one does not darken.
func interpolateColor(from, to color.NRGBA, part float64) drawable.Color {
	alpha := interpolate(float64(from.A), float64(to.A), part)
	if alpha > 0 {
		part = part * float64(to.A) / alpha
	}
	channel := func(from, to uint8) uint8 { return uint8(interpolate(float64(from), float64(to), part) + 0.5) }
	return drawable.RGBA(channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), uint8(alpha+0.5))
}
