package drawable

import (
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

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
