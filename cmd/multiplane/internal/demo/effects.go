package demo

import (
	"cmp"
	"image"
	"time"

	"github.com/multiplane2d/multiplane/cmd/multiplane/internal/demo/art"
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/gameobj"
	"github.com/multiplane2d/multiplane/render"
)

// beat is how often the effects move. They are drawn on whole pixels, so a finer
// one would show little more, and the frames between beats have nothing to repaint.
const beat = time.Second / 12

// Depths, above all that stands in a room.
const (
	zDarkness = art.Height + 100
	zLight    = zDarkness + 1
)

// effects is a room's light and particles. Each is a function of the time and of
// how late it is, which goes from 0 at dusk to 1000.
type effects struct {
	load     *loader
	darkness drawable.ID
	sparks   []spark
	ms, late int // as last pushed
}

// A spark is one drawable of the effects.
type spark struct {
	id    drawable.ID
	props drawable.Props
	// change, if there is one, amends a copy of the props.
	change func(p drawable.Props, ms, late int) drawable.Props
	// move, if there is one, gives each of the particles.
	move      func(i, ms int) drawable.Particle
	particles drawable.Particles
}

func warm() drawable.Color { return drawable.RGB(255, 150, 60) }

func newEffects(load *loader, room *gameobj.Room, set *art.Set) *effects {
	lamps := set.Lamps
	e := &effects{load: load, darkness: load.id(), late: -1}
	size := room.Bounds().Size()
	load.note(load.sys.SetShape(e.darkness, drawable.Rect{Width: float64(size.X), Height: float64(size.Y)}))
	for i, lamp := range lamps {
		// One lamp flickers on each beat.
		e.add(art.Glow(lamp.Reach/3, lamp.Reach/3), lamp.Flame(), zLight, warm()).change = func(p drawable.Props, ms, late int) drawable.Props {
			turn := (ms/int(beat.Milliseconds()) + i) / len(lamps)
			p.Opacity = thousandths(440 + late*4/10 + art.Chance(i, turn, 4)*30)
			return p
		}
		e.add(art.Glow(lamp.Reach*3/4, lamp.Reach*9/32), lamp.Foot, zLight, warm()).change = byNight(300)
	}
	for _, s := range set.Shines {
		e.add(s.Image, s.Middle, zLight, drawable.Color{}).change = byNight(660)
	}
	return e
}

// byNight brings a spark up from nothing at dusk to some thousandths of its full strength.
func byNight(most int) func(p drawable.Props, ms, late int) drawable.Props {
	return func(p drawable.Props, _, late int) drawable.Props {
		p.Opacity = thousandths(late * most / 1000)
		return p
	}
}

// add returns a new spark of light, which is good until the next call.
func (e *effects) add(img image.Image, at image.Point, z int, c drawable.Color) *spark {
	e.sparks = append(e.sparks, spark{id: e.load.id(), props: drawable.Props{
		Image: e.load.image(img), X: float64(at.X) + 0.5, Y: float64(at.Y) + 0.5, Z: float64(z),
		OriginX: 0.5, OriginY: 0.5, Color: c, Blend: render.Add, Passthrough: true,
	}})
	return &e.sparks[len(e.sparks)-1]
}

// swarm makes a spark many particles.
func (s *spark) swarm(count int, move func(i, ms int) drawable.Particle) *spark {
	s.particles.List, s.move = make([]drawable.Particle, count), move
	return s
}

// milliseconds wraps once a day, which keeps the effects' arithmetic within 32 bits.
func milliseconds(t time.Duration) int { return int((t % (24 * time.Hour)).Milliseconds()) }

func (e *effects) push(now time.Duration, late int) error {
	ms, sys := milliseconds(now.Truncate(beat)), e.load.sys
	if ms == e.ms && late == e.late {
		return nil
	}
	e.ms, e.late = ms, late
	dim := func(by int) uint8 { return uint8(255 - by*late/1000) }
	err := sys.Set(e.darkness, drawable.Props{
		Z: zDarkness, Color: drawable.RGB(dim(170), dim(160), dim(95)), Blend: render.Multiply, Hidden: late == 0, Passthrough: true,
	})
	for i := range e.sparks {
		s := &e.sparks[i]
		props := s.props
		if s.change != nil {
			props = s.change(props, ms, late)
		}
		err = cmp.Or(err, sys.Set(s.id, props))
		if s.move == nil || props.Hidden {
			continue
		}
		for n := range s.particles.List {
			s.particles.List[n] = s.move(n, ms)
		}
		err = cmp.Or(err, sys.SetShape(s.id, s.particles))
	}
	return err
}

func thousandths(n int) drawable.Factor { return drawable.Times(float64(n) / 1000) }
