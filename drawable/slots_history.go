package drawable

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

// motion is the part of Props that is interpolated.
type motion struct {
	x, y, rotation        float64
	scale, scaleX, scaleY Factor
}

func motionOf(p *Props) motion { return motion{p.X, p.Y, p.Rotation, p.Scale, p.ScaleX, p.ScaleY} }

// pullBack moves p from its own motion towards m, until it is only a fraction of the way from m.
func (m *motion) pullBack(p *Props, fraction float64) {
	p.X = between(m.x, p.X, fraction)
	p.Y = between(m.y, p.Y, fraction)
	p.Rotation = angleBetween(m.rotation, p.Rotation, fraction)
	p.Scale = factorBetween(m.scale, p.Scale, fraction)
	p.ScaleX = factorBetween(m.scaleX, p.ScaleX, fraction)
	p.ScaleY = factorBetween(m.scaleY, p.ScaleY, fraction)
}

// between gives exactly to where the two are equal, and cannot overflow.
func between(from, to, fraction float64) float64 {
	if from == to {
		return to
	}
	return float64(from*(1-fraction)) + float64(to*fraction)
}

// angleBetween turns the shorter way, so that an angle which wraps at 360 does not spin back.
func angleBetween(from, to, fraction float64) float64 {
	const wholeTurn = 360
	turn := to - from
	if math.Abs(turn) > wholeTurn/2 {
		turn = math.Remainder(math.Mod(to, wholeTurn)-math.Mod(from, wholeTurn), wholeTurn)
	}
	return to - float64(turn*(1-fraction))
}

// factorBetween mirrors at once, since passing through 0 would make a character flicker as it turns round.
func factorBetween(from, to Factor, fraction float64) Factor {
	if mirrors(from, to) {
		return to
	}
	return Times(between(from.Value(), to.Value(), fraction))
}

func mirrors(from, to Factor) bool { return from.Value()*to.Value() < 0 }

// sighting is a drawable as a step left it.
type sighting struct {
	id     ID // zero if the drawable was not to be seen
	parent uint32
	motion motion
}

// history is where drawables were after the last two steps. The slots keep none of it, so
// that a game which does not interpolate pays nothing.
type history struct {
	latest []sighting // by slot
	// moved has the earlier sighting of each drawable that the last step moved.
	moved []sighting
	// pushed has, for each of moved, the motion that pullBack replaced.
	pushed []motion
	// clock is the slots' stamp at the last step.
	clock stamp
}

// step looks at the drawables that have changed since the last step.
func (h *history) step(t *slotStore, parentOf func(slot uint32) uint32) {
	known, builds := len(h.latest), t.clock-h.clock
	h.latest = grow.To(h.latest, t.len())
	h.moved = h.moved[:0]
	h.clock = t.clock
	for i, sum := range t.summaries {
		if t.clock-sum.changed > builds && i < known {
			continue
		}
		slot := uint32(i)
		before := h.latest[slot]
		if slot == root || !t.inUse(slot) || sum.has(skipped) {
			h.latest[slot] = sighting{}
		} else {
			p := t.props(slot)
			now := sighting{t.id(slot), parentOf(slot), motionOf(&p)}
			h.latest[slot] = now
			if before.glidesTo(&now) && !sum.has(teleported) {
				h.moved = append(h.moved, before)
			}
		}
		t.setFlags(slot, teleported, false)
	}
}

func (s *sighting) glidesTo(next *sighting) bool {
	return s.id == next.id && s.parent == next.parent && s.motion != next.motion
}

// cut makes the last step a jump for every drawable.
func (h *history) cut() { h.moved = h.moved[:0] }

// pullBack pushes each drawable that moved to a fraction of its way. restore must follow.
func (h *history) pullBack(t *slotStore, fraction float64) {
	h.pushed = grow.Exactly(h.pushed, len(h.moved))
	for i := range h.moved {
		from := &h.moved[i]
		if from.usable(t) {
			p := t.props(from.id.slot())
			h.pushed[i] = motionOf(&p)
			from.motion.pullBack(&p, fraction)
			_ = t.set(from.id, &p) // What lies between two good props is good.
		}
	}
}

// restore gives the drawables back what the game pushed.
func (h *history) restore(t *slotStore) {
	for i := range h.moved {
		if from, m := &h.moved[i], &h.pushed[i]; from.usable(t) {
			p := t.props(from.id.slot())
			p.X, p.Y, p.Rotation = m.x, m.y, m.rotation
			p.Scale, p.ScaleX, p.ScaleY = m.scale, m.scaleX, m.scaleY
			_ = t.set(from.id, &p)
		}
	}
}

// usable reports whether the drawable has been neither released nor given bad props since the step.
func (s *sighting) usable(t *slotStore) bool {
	return t.alive(s.id) && !t.summary(s.id.slot()).has(faulty)
}
