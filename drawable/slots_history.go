package drawable

import (
	"math"

	"github.com/multiplane2d/multiplane/drawable/internal/grow"
)

// motion is the part of Props that is interpolated.
type motion struct {
	x, y float64
	warp warp
}

// warp is zero for a drawable that is neither turned nor scaled.
type warp struct {
	rotation              float64
	scale, scaleX, scaleY Factor
}

func (t *slotStore) motion(slot uint32) motion {
	p := &t.placements[slot]
	return motion{p.X, p.Y, t.warp(slot)}
}

func (t *slotStore) warp(slot uint32) warp {
	if !t.summaries[slot].has(transformed) {
		return warp{}
	}
	s := &t.styles[slot]
	return warp{s.Rotation, s.Scale, s.ScaleX, s.ScaleY}
}

// setMotion pushes a motion, which must be finite, to a live drawable.
func (t *slotStore) setMotion(id ID, m *motion) {
	slot := id.slot()
	if m.warp == t.warp(slot) {
		_ = t.move(id, m.x, m.y, t.placements[slot].Z)
		return
	}
	p := t.props(slot)
	p.X, p.Y, p.Rotation = m.x, m.y, m.warp.rotation
	p.Scale, p.ScaleX, p.ScaleY = m.warp.scale, m.warp.scaleX, m.warp.scaleY
	_ = t.set(id, &p)
}

// pullBack moves m towards an earlier motion, until it is only a fraction of the way from that.
func (m *motion) pullBack(from *motion, fraction float64) {
	m.x = between(from.x, m.x, fraction)
	m.y = between(from.y, m.y, fraction)
	if w, was := &m.warp, &from.warp; *w != *was {
		w.rotation = angleBetween(was.rotation, w.rotation, fraction)
		w.scale = factorBetween(was.scale, w.scale, fraction)
		w.scaleX = factorBetween(was.scaleX, w.scaleX, fraction)
		w.scaleY = factorBetween(was.scaleY, w.scaleY, fraction)
	}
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

// basis is what gives a drawable's position its meaning. Two positions on different ones have none between them.
type basis struct {
	parent uint32
	// width and height are those of an image that is placed by its corner, and otherwise 0.
	width, height int32
}

// sighting is a drawable as a step left it.
type sighting struct {
	id     ID // zero if the drawable was not to be seen
	basis  basis
	motion motion
}

// history is where drawables were after the last two steps. The slots keep none of it, so
// that a game which does not interpolate pays nothing.
type history struct {
	latest []sighting // by slot
	// awake is the slots that each step looks at. One that stays the same for a step is dormant until it changes.
	awake []uint32
	// moved has the earlier sighting of each drawable that the last step moved.
	moved []sighting
	// pushed has, for each of moved, the motion that pullBack replaced.
	pushed []motion
	// clock is the slots' stamp at the last step.
	clock stamp
}

// step looks at the drawables that have changed since the last step. The slots must have drained their changes.
func (h *history) step(t *slotStore, basisOf func(slot uint32) basis) {
	known, builds := len(h.latest), t.clock-h.clock
	if known > 0 { // Otherwise they woke for an earlier history.
		h.awake = append(h.awake, t.woken...)
	}
	t.woken = grow.Emptied(t.woken)
	for slot := known; slot < t.len(); slot++ {
		t.setFlags(uint32(slot), dormant, false)
		h.awake = append(h.awake, uint32(slot))
	}
	h.latest = grow.To(h.latest, t.len())
	h.moved, h.clock = h.moved[:0], t.clock

	awake := h.awake[:0]
	for _, slot := range h.awake {
		if int(slot) < known && t.age(slot) > int(builds) {
			t.setFlags(slot, dormant, true)
			continue
		}
		awake = append(awake, slot)
		h.sight(t, slot, basisOf)
	}
	h.awake = grow.Shrunk(awake)
}

func (h *history) sight(t *slotStore, slot uint32, basisOf func(slot uint32) basis) {
	before, sum := h.latest[slot], t.summary(slot)
	t.setFlags(slot, teleported, false)
	if slot == root || !t.inUse(slot) || sum.has(skipped) {
		h.latest[slot] = sighting{}
		return
	}
	now := sighting{t.id(slot), basisOf(slot), t.motion(slot)}
	h.latest[slot] = now
	if before.glidesTo(&now) && !sum.has(teleported) {
		h.moved = append(h.moved, before)
	}
}

func (s *sighting) glidesTo(next *sighting) bool {
	return s.id == next.id && s.basis == next.basis && s.motion != next.motion
}

// cut makes the last step a jump for every drawable.
func (h *history) cut() { h.moved = h.moved[:0] }

// pullBack pushes each drawable that moved to a fraction of its way. restore must follow.
func (h *history) pullBack(t *slotStore, fraction float64) {
	h.pushed = grow.Exactly(h.pushed, len(h.moved))
	for i := range h.moved {
		from := &h.moved[i]
		if from.usable(t) {
			m := t.motion(from.id.slot())
			h.pushed[i] = m
			m.pullBack(&from.motion, fraction)
			t.setMotion(from.id, &m)
		}
	}
}

// restore gives the drawables back what the game pushed.
func (h *history) restore(t *slotStore) {
	for i := range h.moved {
		if from := &h.moved[i]; from.usable(t) {
			t.setMotion(from.id, &h.pushed[i])
		}
	}
}

// usable reports whether the drawable has been neither released nor given bad props since the step.
func (s *sighting) usable(t *slotStore) bool {
	return t.alive(s.id) && !t.summary(s.id.slot()).has(faulty)
}
