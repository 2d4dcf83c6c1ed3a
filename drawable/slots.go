package drawable

import (
	"fmt"

	"github.com/multiplane2d/multiplane/drawable/internal/geom"
	"github.com/multiplane2d/multiplane/drawable/internal/grow"
	"github.com/multiplane2d/multiplane/drawable/internal/handles"
	"github.com/multiplane2d/multiplane/drawable/internal/quad"
	"github.com/multiplane2d/multiplane/drawable/internal/slotset"
	"github.com/multiplane2d/multiplane/render"
)

// root is the slot of the group that holds the top level. No id has it.
const root = 0

// slotStore is the slot vector: which ids are live, and what was last pushed to each.
// It keeps one array for each use, so that a loop reads only what it needs. None of them
// holds a pointer, so the collector skips them.
type slotStore struct {
	ids        handles.Table
	summaries  []summary
	placements []placement
	styles     []style

	clock      stamp      // of the build that is next, or under way
	anyChanged sharedFlag // since the last build
	// changedWatched is the watched slots that have changed since they were last asked for.
	changedWatched slotset.Concurrent
	woken          []uint32 // the slots that have stopped being dormant, for the history to take
	refusals       refusalLog
}

// stamp is the low bits of a build's number. When they wrap round, a drawable that has long
// been still looks changed for one build, which costs a repaint and nothing else.
type stamp uint16

// summary is what a frame asks first about a drawable.
type summary struct {
	factor  render.Pixel // its colour times its opacity
	changed stamp        // of the first build that sees its latest change
	flags   slotFlags
}

type slotFlags uint16

// These flags follow from a drawable's props.
const (
	faulty      slotFlags = 1 << iota // They cannot be drawn.
	skipped                           // It is faulty, hidden or wholly faded out.
	styled                            // Its style is not zero.
	transformed                       // It is scaled or turned.
	filtered                          // Its filter is not Nearest.
	crisp                             // Its filter is Crisp.
	antialiased                       // Its edges are anti-aliased.
	recolored                         // It has a tint, a light or a flash.

	propFlags = faulty | skipped | styled | transformed | filtered | crisp | antialiased | recolored
)

// Other parts set these.
const (
	isGroup     slotFlags = recolored << (iota + 1)
	hasShape              // It has a shape, in place of its image.
	hasMaterial           // It has a material.
	hasEffects            // It has effects or a backdrop.
	limited               // It is a group with a clip, a mask, a margin or a layer's settings.
	measured              // The culler has bounds that depend on it.
	dormant               // The history has stopped looking at it.
	teleported            // It must not glide to its place in this step.

	// Some part must hear of any change to a watched drawable.
	watched = measured | dormant
)

func (s summary) has(flags slotFlags) bool { return s.flags&flags != 0 }

func (t *slotStore) init(tag uint64, generations uint32) {
	t.ids = handles.NewTable(tag, generations)
	t.grow()
	t.summaries[root] = summary{factor: render.White, flags: isGroup}
}

func (t *slotStore) grow() {
	n := t.ids.Len()
	t.summaries = grow.To(t.summaries, n)
	t.placements = grow.Doubling(t.placements, n)
	t.styles = grow.Doubling(t.styles, n)
	t.changedWatched.Grow(n)
}

// fit gives back the room that the vector took in order to grow.
func (t *slotStore) fit() {
	t.placements = grow.Fitted(t.placements)
	t.styles = grow.Fitted(t.styles)
}

// acquire returns a drawable with zero props, or overLimit.
func (t *slotStore) acquire() ID {
	if t.ids.Full() {
		return overLimit
	}
	id := ID{t.ids.Take()}
	t.grow()
	t.summaries[id.slot()] = summary{factor: render.White, flags: t.summaries[id.slot()].flags & dormant}
	t.placements[id.slot()] = placement{}
	t.styles[id.slot()] = style{}
	t.touch(id.slot())
	return id
}

func (t *slotStore) release(slot uint32) {
	t.ids.Release(slot)
	t.noteChange()
}

func (t *slotStore) alive(id ID) bool       { return t.ids.Alive(id.handle) }
func (t *slotStore) inUse(slot uint32) bool { return t.ids.InUse(slot) }
func (t *slotStore) id(slot uint32) ID      { return ID{t.ids.Owner(slot)} }
func (t *slotStore) len() int               { return t.ids.Len() }
func (t *slotStore) live() int              { return t.ids.Live() }
func (t *slotStore) retired() int           { return t.ids.Retired() }

// Other parts read a drawable through these, and change nothing that they return.

func (t *slotStore) summary(slot uint32) summary      { return t.summaries[slot] }
func (t *slotStore) placement(slot uint32) *placement { return &t.placements[slot] }
func (t *slotStore) style(slot uint32) *style         { return &t.styles[slot] }

func (t *slotStore) arrays() ([]summary, []placement, []style) {
	return t.summaries, t.placements, t.styles
}

// setFlags turns flags on or off.
func (t *slotStore) setFlags(slot uint32, flags slotFlags, on bool) {
	if on {
		t.summaries[slot].flags |= flags
	} else {
		t.summaries[slot].flags &^= flags
	}
}

// touch records that a drawable may look different in the next frame. Every edit of a
// drawable ends here, whatever it changed.
func (t *slotStore) touch(slot uint32) {
	s := &t.summaries[slot]
	s.changed = t.clock
	if s.has(watched) {
		t.changedWatched.Add(slot)
	}
	t.noteChange()
}

func (t *slotStore) noteChange() {
	// Loading first keeps the cache line shared between goroutines that push.
	if !t.anyChanged.Load() {
		t.anyChanged.Store(true)
	}
}

// remind makes a measured slot count as changed for the culler, and not for frames.
func (t *slotStore) remind(slot uint32) {
	if t.summaries[slot].has(measured) {
		t.changedWatched.Add(slot)
	}
}

// drainChanged returns, in the given memory, the watched slots that changed since the last call. Some may
// have been released since. Those that were dormant wake.
func (t *slotStore) drainChanged(memory []uint32) []uint32 {
	changed := t.changedWatched.Drain(memory[:0])
	for _, slot := range changed {
		if t.summaries[slot].has(dormant) {
			t.setFlags(slot, dormant, false)
			t.woken = append(t.woken, slot)
		}
	}
	return changed
}

// now returns the stamp of drawables that changed since the last build.
func (t *slotStore) now() stamp { return t.clock }

// age counts the builds that have seen a drawable as it is.
func (t *slotStore) age(slot uint32) int { return int(t.clock - t.summaries[slot].changed) }

func (t *slotStore) changedSinceBuild() bool { return t.anyChanged.Load() }

func (t *slotStore) endBuild() {
	t.clock++
	t.anyChanged.Store(false)
}

// fault says what is wrong with the props of a drawable that has the flag faulty.
func (t *slotStore) fault(slot uint32) error {
	p := t.props(slot)
	return fmt.Errorf("%w props: %s", ErrInvalid, p.problem())
}

// refuse keeps the error of a push for the next frame's faults, and returns it.
func (t *slotStore) refuse(id ID, err error) error { return t.refusals.note(id, err) }

func (t *slotStore) drainRefusals(faults []Fault) []Fault { return t.refusals.drain(faults) }

// setPose makes o the pose of a drawable of the given size.
func (t *slotStore) setPose(o *geom.Pose, slot uint32, size geom.Vec, snap bool) {
	p := &t.placements[slot]
	o.Position = p.position()
	if snap {
		o.Position = o.Position.Rounded()
	}
	corner := quad.Flip(p.Flip).Corner(p.origin(), size)
	if !t.summaries[slot].has(transformed) {
		o.M, o.Shift = quad.Flip(p.Flip).Before(geom.Identity()), corner
		return
	}
	s := &t.styles[slot]
	scale := s.scale()
	m, aboutPivot := geom.Scaling(scale.X, scale.Y), geom.Vec{}
	if s.Rotation != 0 {
		turn, pivot := geom.Turn(s.Rotation), scale.Times(geom.V(s.PivotX, s.PivotY))
		m = turn.Scaled(scale)
		aboutPivot = pivot.Minus(turn.Apply(pivot))
	}
	o.Shift = m.Apply(corner).Plus(aboutPivot)
	o.M = quad.Flip(p.Flip).Before(m)
}
