package surfaces

import (
	"image"
	"slices"

	"github.com/multiplane2d/multiplane/render"
)

// scheduler draws a frame whose targets do not all fit the budget. It starts from the
// screen, and draws each target when a stale pixel first needs it.
type scheduler struct {
	frame   *render.Frame
	painter Painter
	held    *ledger
	budget  int64

	passes []passState // by target
	piece  Piece
	quads  []uint32 // the memory of the piece's batches
	boxes  []render.Box
}

// passState is what is known of a pass during one frame.
type passState struct {
	pass *render.Pass // nil if the index is no target of this frame
	// weight counts the pass and, once for each use, all that it depends on. It is
	// a float because targets that share targets can make it enormous.
	weight      float64
	uses, draws int
	pins        int  // while there are any, the surface stays
	current     bool // the surface holds this frame's picture
}

// cursor is the place of a quad in a pass.
type cursor struct{ batch, quad int }

func (s *scheduler) draw(f *render.Frame, painter Painter, held *ledger, budget int64) error {
	s.frame, s.painter, s.held, s.budget = f, painter, held, budget
	s.survey()
	for target := held.oldest(); target != none; {
		next := held.newer(target)
		if int(target) >= len(s.passes) || s.passes[target].pass == nil {
			held.drop(target, painter)
		}
		target = next
	}
	err := s.update(none)

	// A renderer keeps no reference to a frame.
	clear(s.passes)
	clear(s.piece.Pass.Batches[:cap(s.piece.Pass.Batches)])
	s.piece.Pass = render.Pass{Batches: s.piece.Pass.Batches}
	s.frame, s.painter = nil, nil
	return err
}

// survey counts the uses and the weight of each pass.
func (s *scheduler) survey() {
	count := max(len(s.frame.Images), 1)
	s.passes = slices.Grow(s.passes[:0], count)[:count]
	for i := range s.frame.Passes {
		p := &s.frame.Passes[i]
		weight := 1.0
		s.eachQuad(p, p.Bounds, func(_ cursor, quad uint32) {
			s.eachTarget(quad, func(target uint32) {
				s.passes[target].uses++
				weight += s.passes[target].weight
			})
		})
		s.passes[p.Target] = passState{pass: p, weight: weight}
	}
}

// eachQuad visits the quads of p that touch area.
func (s *scheduler) eachQuad(p *render.Pass, area image.Rectangle, visit func(at cursor, quad uint32)) {
	for b := range p.Batches {
		for i, box := range p.Batches[b].Boxes {
			if box.Rect().Overlaps(area) {
				visit(cursor{b, i}, p.Batches[b].Quads[i])
			}
		}
	}
}

// eachTarget visits the targets that a quad reads.
func (s *scheduler) eachTarget(quad uint32, visit func(target uint32)) {
	q := &s.frame.Quads[quad]
	if q.Features&render.Solid == 0 && s.hasPass(q.Image) {
		visit(q.Image)
	}
	if q.Features&render.Custom == 0 {
		return
	}
	for _, param := range s.frame.Materials[s.frame.Details[quad].Material].Params {
		if s.hasPass(param.Image) {
			visit(param.Image)
		}
	}
}

func (s *scheduler) hasPass(image uint32) bool { return image != none && s.passes[image].pass != nil }

// update makes the surface of a target, or of the screen, current.
func (s *scheduler) update(target uint32) error {
	state := &s.passes[target]
	if state.current {
		return nil
	}
	state.pins++
	defer func() { state.pins-- }()

	area := s.painter.Stale(state.pass)
	if area.Empty() || state.weight == 1 {
		s.reserve(target)
		return s.painter.Draw(state.pass)
	}
	// The most deeply nested target is drawn before this pass takes any memory.
	// Otherwise a chain of nested groups would hold a surface for each link.
	if heaviest := s.heaviest(state.pass, area); heaviest != none {
		s.passes[heaviest].pins++
		defer func() { s.passes[heaviest].pins-- }()
		if err := s.update(heaviest); err != nil {
			return err
		}
	}
	s.reserve(target)
	return s.drawInPieces(state.pass, area)
}

// heaviest returns the target of most weight that shows in area, unless none shows other targets.
func (s *scheduler) heaviest(p *render.Pass, area image.Rectangle) uint32 {
	heaviest, most := uint32(none), 1.0
	s.eachQuad(p, area, func(_ cursor, quad uint32) {
		s.eachTarget(quad, func(target uint32) {
			if weight := s.passes[target].weight; weight > most {
				heaviest, most = target, weight
			}
		})
	})
	return heaviest
}

// drawInPieces ends a piece before each quad that reads a target that is not current,
// since drawing that target may take the surfaces that the earlier quads read.
func (s *scheduler) drawInPieces(p *render.Pass, area image.Rectangle) (err error) {
	var from cursor
	first := true
	s.eachQuad(p, area, func(at cursor, quad uint32) {
		ready := true
		s.eachTarget(quad, func(target uint32) { ready = ready && s.passes[target].current })
		if ready || err != nil {
			return
		}
		if at != from {
			err = s.drawPiece(p, area, from, at, first)
			from, first = at, false
		}
		if err == nil {
			err = s.updateTargetsOf(quad)
		}
	})
	if err != nil {
		return err
	}
	return s.drawPiece(p, area, from, cursor{batch: len(p.Batches)}, first)
}

// updateTargetsOf makes all the targets that a quad reads current at once.
func (s *scheduler) updateTargetsOf(quad uint32) (err error) {
	s.eachTarget(quad, func(target uint32) { s.passes[target].pins++ })
	s.eachTarget(quad, func(target uint32) {
		if err == nil {
			err = s.update(target)
		}
	})
	s.eachTarget(quad, func(target uint32) { s.passes[target].pins-- })
	return err
}

// drawPiece draws the quads of p that touch area, from one cursor up to another.
func (s *scheduler) drawPiece(p *render.Pass, area image.Rectangle, from, to cursor, first bool) error {
	batches := s.piece.Pass.Batches[:0]
	s.quads, s.boxes = s.quads[:0], s.boxes[:0]
	for at := from; at.batch <= to.batch && at.batch < len(p.Batches); at = (cursor{batch: at.batch + 1}) {
		batch, start := p.Batches[at.batch], len(s.quads)
		end := len(batch.Quads)
		if at.batch == to.batch {
			end = to.quad
		}
		for i := at.quad; i < end; i++ {
			if batch.Boxes[i].Rect().Overlaps(area) {
				s.quads = append(s.quads, batch.Quads[i])
				s.boxes = append(s.boxes, batch.Boxes[i])
			}
		}
		if len(s.quads) > start {
			batch.Quads, batch.Boxes = s.quads[start:], s.boxes[start:]
			batches = append(batches, batch)
		}
	}
	s.piece = Piece{Pass: *p, Area: area, First: first}
	s.piece.Pass.Batches = batches
	return s.painter.DrawPiece(&s.piece)
}

// reserve makes room for a target that is about to be drawn.
func (s *scheduler) reserve(target uint32) {
	if target == none {
		return
	}
	state := &s.passes[target]
	size := sizeOf(state.pass)

	// A frame uses its targets in the same order every time, so giving up the newest
	// leaves the others in place for the next frame. But a target that is wanted again
	// within the frame has lost by that rule, and takes the place of the oldest.
	next := s.held.older
	if state.draws > 0 {
		next = s.held.newer
	}
	s.held.hold(target, size)
	for victim := next(none); victim != none && s.held.bytes > s.budget; {
		following := next(victim)
		if s.passes[victim].pins == 0 {
			s.passes[victim].current = false
			s.held.drop(victim, s.painter)
		}
		victim = following
	}

	// Drawing a target again draws those inside it again, which could multiply at each
	// level. So one that has been drawn more often than it is shown stays for the frame.
	state.draws++
	if state.draws > state.uses {
		state.pins++
	}
	state.current = true
}
