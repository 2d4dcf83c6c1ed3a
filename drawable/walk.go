package drawable

import (
	"fmt"
	"slices"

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

func (w *walker) canvas(c *canvas) {
	s := w.s
	w.onto, w.resolver.screen = c, c.screen.bounds()
	c.pass.start(s.build)
	picture, background := &c.pass, render.Premultiply(c.screen.Background)
	if w.shades(c.screen.Material, "screen") && !w.resolver.screen.Empty() {
		picture = w.open(&c.whole)
	}
	for i := range c.screen.viewCount() {
		if i == len(c.cameras) {
			c.cameras = append(c.cameras, &camera{})
		}
		w.camera = c.cameras[i]
		w.camera.aim(&c.screen, i)
		for _, layer := range w.camera.view.Layers {
			if err := s.checkLayer(layer); err != nil {
				w.faults = append(w.faults, Fault{layer, fmt.Errorf("a view names it as a layer: %w", err)})
			}
		}
		drawn := w.frame.Drawn
		if sc := w.camera.scope(&Group{}); !sc.clip.Empty() {
			w.view(&sc, picture)
		}
		w.frame.Culled += s.ids.live() - s.groups - (w.frame.Drawn - drawn)
	}
	if picture != &c.pass {
		whole := w.nextStage()
		*whole = stage{scope: scope{clip: w.resolver.screen}, state: &c.whole}
		w.shade(whole, &c.pass, c.screen.Material, background, render.Copy)
		w.depth--
	}
	c.pass.finish(c.image, c.screen.bounds(), background)

	need := func(used bool, caps render.Caps) {
		if used {
			w.frame.Requires |= caps
		}
	}
	need(w.features&(render.Mapped|render.Edged) != 0, render.CapTransforms)
	need(w.features&render.Linear != 0, render.CapLinearFilter)
	need(w.features&render.Recolored != 0, render.CapColorEffects)
	need(w.features&render.Meshed != 0, render.CapMeshes|render.CapTransforms)
	need(w.blends != 0, render.CapBlendModes)
	w.features, w.blends = 0, 0
}

// view lists what the camera sees.
func (w *walker) view(sc *scope, onto *pass) {
	v := &w.camera.view
	shaded := w.shades(v.Material, "view")
	top := w.push(0, sc, &stage{pass: onto}, shaded || onto != &w.onto.pass)
	if shaded {
		top.pass = w.open(top.state)
	}
	if v.Layers == nil {
		w.children(0, top)
	} else {
		w.namedLayers(top)
	}
	if shaded {
		w.shade(top, onto, v.Material, 0, render.Normal)
	}
	w.depth--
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
	if sc.turned.count != 0 {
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

// namedLayers is children for a view that names its layers. It does not look at
// the rest of the top level, so that many render targets cost no more each than one.
func (w *walker) namedLayers(at *stage) {
	w.layers = w.layers[:0]
	for _, layer := range w.camera.view.Layers {
		if w.s.checkLayer(layer) == nil {
			w.layers = append(w.layers, w.s.entryOf(layer.slot))
		}
	}
	slices.SortFunc(w.layers, compareEntries)
	for _, layer := range slices.Compact(w.layers) {
		w.child(layer.slot, at)
	}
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

// leaf lists the quads of a sprite or a shape, resolving it only if it has to.
func (w *walker) leaf(i uint32, n *node, at *stage) error {
	s, d := w.s, &w.s.slots[i]
	w.aimAt(at, at.repaint || d.pushed == s.build)
	// A material or a geometry keeps no list of its users, so they are always resolved.
	same := !w.repaint && !at.moved && !s.images.reshaped && !s.plain && d.flags&custom == 0 && (n == nil || !n.meshed)
	if n == nil || n.single {
		if w.sprite = &at.state.refs[d.seat]; !same || !w.quads.holds(*w.sprite) || n != nil && n.edited == s.build {
			return w.resolver.resolve(i)
		}
		w.draw(w.quads.renew(w.sprite))
		return w.resolver.err
	}
	st, current := w.stateOf(i)
	if !same || !current || n.edited == s.build || st.err != nil {
		w.shape, st.parts = st, st.parts[:0]
		st.err = w.resolver.resolve(i)
		return st.err
	}
	for _, part := range st.parts {
		w.draw(w.quads.renew(&st.refs[part]))
	}
	return w.resolver.err
}

func (w *walker) aimAt(at *stage, repaint bool) {
	w.stage, w.sprite, w.shape, w.repaint = at, nil, nil, repaint
	w.resolver.sc, w.resolver.wanted, w.resolver.err = &at.scope, at.clip, nil
}

// ref returns the claim for a part of the drawable that is being resolved.
func (w *walker) ref(part int) *quadRef {
	st := w.shape
	if st == nil {
		return w.sprite
	}
	if part >= len(st.refs) {
		st.refs = grown(st.refs, part+1)
	}
	st.parts = append(st.parts, uint32(part))
	return &st.refs[part]
}

func (w *walker) put(part int, q *render.Quad, d *render.Detail) {
	w.draw(w.quads.store(w.ref(part), q, d, w.repaint))
}

func (w *walker) putCopy(part, x, y int, e *imageEntry, color render.Pixel, blend render.Blend) {
	at := w.stage
	index := w.quads.storeCopy(w.ref(part), int32(x)-at.offsetX, int32(y)-at.offsetY, e, color, blend, w.repaint)
	if e.isTarget {
		w.draw(index)
		return
	}
	w.blends |= blend
	at.pass.add(index, x, y, e.src.Dx(), e.src.Dy(), &at.clip)
}

// draw appends a stored quad to the stage's pass.
func (w *walker) draw(index uint32) {
	q, at := &w.frame.Quads[index], w.stage
	if w.feedsBack(q.Image) || q.Features&(render.Custom|render.Meshed) != 0 && !w.publishUsed(q, &w.frame.Details[index]) {
		w.resolver.fail(errFeedback)
		return
	}
	w.features, w.blends = w.features|q.Features, w.blends|q.Blend
	at.pass.add(index, int(q.X+at.offsetX), int(q.Y+at.offsetY), int(q.W), int(q.H), &at.clip)
}

// feedsBack notes that the canvas shows an image, and reports whether that would close a loop.
func (w *walker) feedsBack(image uint32) bool {
	e := &w.s.images.entries[image]
	return e.isTarget && !w.depend(w.onto, e.bitmap.target)
}

// publishUsed gives the frame a quad's material and geometry. It returns false if the material feeds back.
func (w *walker) publishUsed(q *render.Quad, d *render.Detail) bool {
	if q.Features&render.Custom != 0 {
		m := w.publishMaterial(d.Material)
		if slices.ContainsFunc(m.Params, func(p render.Param) bool { return w.feedsBack(p.Image) }) {
			return false
		}
		if m.Shader == nil {
			w.frame.Requires |= render.CapCommands
		} else {
			w.frame.Requires |= m.Shader.Requires()
		}
	}
	if q.Features&render.Meshed != 0 && len(w.publishGeometry(d.Geometry).Colors.Words) != 0 {
		w.frame.Requires |= render.CapVertexColors
	}
	return true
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
