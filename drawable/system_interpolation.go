package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// Interpolator builds frames that lie between a game's last two steps, for a display that
// refreshes at another rate than the game steps. An engine uses one for Window.Interpolate;
// it also serves a program with its own loop. Its calls need the system to themselves.
//
// It interpolates the position, rotation and scale of drawables, and the centre, zoom and
// rotation of the screen's views. A drawable jumps in a step in which it is new, stops being
// hidden, changes its parent or is given to [System.Teleport], or in which its image changes
// size while its origin is (0, 0). A view jumps if its viewport or its Layers change.
//
// An angle turns the shorter way, and a scale that changes its sign mirrors at once. Images, colours,
// opacity, Z, the contents of shapes such as particles, and a render target's views are those of the
// last step. It takes 72 bytes for each slot and 120 more for each that moves, and a step costs
// only the drawables that changed.
type Interpolator struct {
	system  *System
	history history
	// These are the screens of the last two steps, and of the frame being built.
	earlier, latest, blended Screen
}

// NewInterpolator returns an interpolator that has seen no step. It takes the place of any earlier one.
func (s *System) NewInterpolator() *Interpolator { return &Interpolator{system: s} }

// Teleport makes a drawable jump to its place in this step, where an [Interpolator] would
// have it glide there. It changes nothing else, and may come before or after the push.
func (s *System) Teleport(id ID) error {
	if !s.Alive(id) {
		return s.refuse(id, stale(id))
	}
	s.model.slots.setFlags(id.slot(), teleported, true)
	s.model.slots.touch(id.slot())
	return nil
}

// Step notes that a step has ended, with the drawables as they are now and with this screen.
func (in *Interpolator) Step(screen Screen) {
	in.system.culler.settle()
	in.history.step(&in.system.model.slots, in.basisOf)
	in.earlier, in.latest = in.latest, in.earlier
	in.latest.assign(&screen)
}

// basisOf counts the size of an image that is placed by its corner. A game moves that corner to keep
// the feet still when an animation's frames differ in size, and gliding would make them slip.
func (in *Interpolator) basisOf(slot uint32) basis {
	m := &in.system.model
	b, p := basis{parent: m.tree.parent(slot)}, m.slots.placement(slot)
	if p.OriginX != 0 || p.OriginY != 0 {
		return b
	}
	if img := m.resources.image(p.Image); img != nil {
		b.width, b.height = int32(img.Src().Dx()), int32(img.Src().Dy())
	}
	return b
}

// Cut makes the step last noted a jump for every drawable and view, as for a change of scene.
func (in *Interpolator) Cut() {
	in.history.cut()
	in.earlier.assign(&in.latest)
}

// Frame is [System.Frame] for a moment between the last two steps: at a fraction of 0 all is
// where the earlier one left it, and at 1 where it is now. Props and hit tests are not affected.
func (in *Interpolator) Frame(screen Screen, fraction float64) (*render.Frame, error) {
	if !(fraction < 1) {
		return in.system.Frame(screen)
	}
	fraction = max(fraction, 0)
	in.blended.assign(&screen)
	if in.earlier.check() == nil && in.earlier.bounds() == screen.bounds() {
		for i := range min(len(screen.Views), len(in.earlier.Views)) {
			pullViewBack(&in.blended.Views[i], &in.earlier.Views[i], fraction)
		}
	}
	slots := &in.system.model.slots
	in.history.pullBack(slots, fraction)
	defer in.history.restore(slots)
	return in.system.Frame(in.blended)
}

// pullViewBack moves the camera of v to a fraction of its way from that of an earlier view, if it is the same view.
func pullViewBack(v, from *View, fraction float64) {
	if v.Viewport != from.Viewport || v.Center.set != from.Center.set || !slices.Equal(v.Layers, from.Layers) {
		return
	}
	v.Center.at.X = between(from.Center.at.X, v.Center.at.X, fraction)
	v.Center.at.Y = between(from.Center.at.Y, v.Center.at.Y, fraction)
	v.Zoom = factorBetween(from.Zoom, v.Zoom, fraction)
	v.Rotation = angleBetween(from.Rotation, v.Rotation, fraction)
}
