package drawable

import (
	"fmt"

	"github.com/multiplane2d/multiplane/render"
)

// nodeState is what one camera remembers of a group or a shape.
type nodeState struct {
	camera *camera
	seen   uint32    // build
	refs   []quadRef // of a group's sprites by seat, or of a shape's parts by number

	// For a shape: what resolving it gave.
	parts []uint32
	err   error

	// For a group.
	scope       scope
	parent      *nodeState
	composed    bool
	rows        []render.Span
	composition *composition
}

// stage is a scope during a build, and where its quads go.
type stage struct {
	scope
	state *nodeState
	pass  *pass
	rows  []render.Span // of all the turned clips round it; nil if there are none
	set   uint32        // names the siblings here that have Flatten
	// moved is whether anything about the scope differs from the last build, and
	// rowsMoved whether rows may. repaint is whether quads must be repainted even if
	// they and their boxes stay the same.
	moved, rowsMoved, repaint bool
}

// walker descends through the groups for one camera at a time, and lists quads.
type walker struct {
	*frameBuilder
	resolver resolver
	blitter  blitter
	onto     *canvas
	camera   *camera
	features render.Features
	blends   render.Blend // 0 if all were Normal

	stages    []*stage // one for each level of groups, reused
	depth     int
	maskScope scope
	layers    []entry
	warmth    uint32 // of no use, but keeps the compiler from dropping warm's reads
	sets      uint32 // a running count
	strays    int    // a running count

	// Where the resolver's quads go.
	stage   *stage
	sprite  *quadRef
	shape   *nodeState
	repaint bool
}

// stateOf returns what the camera remembers of slot i, and whether that is from
// the previous build.
func (w *walker) stateOf(i uint32) (st *nodeState, current bool) {
	n, build := w.s.nodes[w.s.slots[i].node], w.s.build
	if i == 0 {
		st = &w.camera.top
		current, st.seen = st.seen == build-1, build
		return st, current
	}
	for _, known := range n.states {
		if known.camera == w.camera {
			st, current = known, known.seen == build-1
			break
		} else if known.seen < build-1 {
			st = known // nothing in it is of use, so any camera may have it
		}
	}
	if st == nil {
		st = &nodeState{}
		n.states = append(n.states, st)
	}
	st.camera, st.seen = w.camera, build
	return st, current
}

func (w *walker) nextStage() *stage {
	if w.depth == len(w.stages) {
		w.stages = append(w.stages, &stage{})
	}
	w.depth++
	return w.stages[w.depth-1]
}

// push goes one level down, into group i, and compares its scope with the previous build's.
func (w *walker) push(i uint32, sc *scope, outer *stage, composed bool) *stage {
	inner := w.nextStage()
	w.sets = max(w.sets+1, 1)
	st, current := w.stateOf(i)
	*inner = stage{scope: *sc, state: st, pass: outer.pass, set: w.sets}
	inner.rowsMoved = outer.rowsMoved || !current || st.parent != outer.state || st.scope.turned != sc.turned
	inner.repaint = inner.rowsMoved || st.composed != composed
	inner.moved = inner.repaint || st.scope != *sc
	st.scope, st.parent, st.composed = *sc, outer.state, composed

	if outer.rows != nil {
		inner.rows = outer.rows[sc.clip.Min.Y-outer.clip.Min.Y:][:sc.clip.Dy()]
	}
	if sc.turned.traced {
		st.rows = append(st.rows[:0], inner.rows...)
		for len(st.rows) < sc.clip.Dy() {
			st.rows = append(st.rows, render.Span{X0: int32(sc.clip.Min.X), X1: int32(sc.clip.Max.X)})
		}
		var d render.Detail
		if !sc.turned.edges(&d.Edges) {
			clear(st.rows)
		}
		d.Narrow(st.rows, sc.turned.box.Min.X, sc.clip.Min.Y-sc.turned.box.Min.Y)
		inner.rows = st.rows
	}
	return inner
}

// children lists the quads of all that group i holds. It reports whether any of
// it is near the camera or has changed lately.
func (w *walker) children(i uint32, at *stage) (busy bool) {
	s, f := w.s, w.s.familyOf(i)
	s.gather(i, &at.space, at.clip)
	at.state.refs = grown(at.state.refs, len(f.seats))
	at.pass.batch(&at.scope, at.rows)
	canBlit := at.space.m == identity() && !s.plain
	idle := 0
	strays := w.strays
	for rest := f.order; len(rest) > 0; rest = rest[1:] {
		if canBlit {
			done, resting := w.blit(rest, at)
			if rest, idle = rest[done:], idle+resting; len(rest) == 0 {
				break
			}
		}
		child := rest[0].slot
		d := &s.slots[child]
		if (i != 0 || d.node == 0 || w.camera.shows(s, child)) && w.child(child, at) {
			d.wanted = s.build
		} else {
			idle += w.unseen(d)
		}
	}
	if (idle > 0 || w.strays != strays) && f.size() > largeFamily && f.crowded != s.build && !s.plain {
		f.crowded = s.build
		w.crowded = append(w.crowded, f)
	}
	return idle < len(f.order) || len(f.roamers) > 0
}

// unseen notes a child that drew nothing, and returns 1 if it is idle.
func (w *walker) unseen(d *slot) int {
	if w.s.idle(d) {
		return 1
	}
	if w.s.strayed(d) {
		w.strays++
	}
	return 0
}

// child lists the quads of slot i, and reports whether it should stay in the order.
func (w *walker) child(i uint32, at *stage) (wanted bool) {
	s := w.s
	d := &s.slots[i]
	n := s.nodes[d.node]
	var err error
	switch {
	case d.flags&faulty != 0:
		err = fmt.Errorf("%w props: %s", ErrInvalid, d.props.problem())
	case d.skipped():
	case n != nil && n.family != nil:
		flat := at.pass.flat
		if n.family.Flatten && flat.Set == 0 {
			at.pass.flat = render.Flat{Set: at.set, Member: i}
		}
		wanted, err = w.group(i, at)
		at.pass.flat = flat
		at.pass.batch(&at.scope, at.rows)
	default:
		before := len(at.pass.now.quads)
		err = w.leaf(i, n, at)
		if len(at.pass.now.quads) > before {
			w.frame.Drawn++
			wanted = true
		}
		wanted = wanted || n != nil && n.edited == s.build
	}
	if err != nil {
		w.faults = append(w.faults, Fault{s.idAt(i), err})
	}
	return wanted || err != nil
}

func (w *walker) group(i uint32, outer *stage) (busy bool, err error) {
	d := &w.s.slots[i]
	sc, visible, err := w.s.enter(i, w.camera, &outer.scope)
	if !visible {
		return false, err
	}
	composed := d.flags&custom != 0 || d.factor != render.White || d.blend != render.Normal || d.props.recolored() || w.s.familyOf(i).Mask != Image{}
	at := w.push(i, &sc, outer, composed)
	defer func() { w.depth-- }()
	if composed {
		return w.compose(i, at)
	}
	if outer.repaint || d.pushed == w.s.build { // its place in the order may have changed, which its quads cannot tell
		at.moved, at.repaint = true, true
	}
	return w.children(i, at), nil
}
