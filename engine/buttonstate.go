package engine

// buttonState is a key or a button as one step sees it. It keeps the edges apart
// from the level, so that a tap which starts and ends between two steps is not lost.
type buttonState struct {
	held, pressed, released bool
	repeated                bool
	// tapped is set in the step after a tap, which is the first where down is false.
	tapped bool
}

func (s buttonState) down() bool    { return s.held || s.pressed }
func (s buttonState) changed() bool { return s.pressed || s.released }

// canHold reports whether the step has room for a change. It can show one press and
// then one release. Any more would hide an edge, or the order of two.
func (s buttonState) canHold(held bool) bool { return held == s.held || !s.released }

func (s *buttonState) hold(held bool) {
	if held && !s.held {
		s.pressed = true
	}
	if !held && s.held {
		s.released = true
	}
	s.held = held
}

func (s *buttonState) endStep() {
	*s = buttonState{held: s.held, tapped: s.pressed && s.released}
}
