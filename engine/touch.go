package engine

// Touch is a finger on the screen, as one step sees it.
type Touch struct {
	// ID stays the same while the finger is down. A later touch may have it again.
	ID int
	// X, Y and Inside are as [Input.Mouse] gives them.
	X, Y   float64
	Inside bool
	// Pressed and Released say that the finger came down or was lifted since the last
	// step. A short tap has both.
	Pressed, Released bool
}

// fingers is the touches of a step.
type fingers struct {
	touches []Touch
	// mouseID is the finger that works the mouse, while hasMouse is set.
	mouseID  int
	hasMouse bool
}

// down returns the finger that is on the screen and has the given id, or nil.
func (f *fingers) down(id int) *Touch {
	for i := range f.touches {
		if t := &f.touches[i]; t.ID == id && !t.Released {
			return t
		}
	}
	return nil
}

func (f *fingers) anyDown() bool {
	for _, t := range f.touches {
		if !t.Released {
			return true
		}
	}
	return false
}

func (f *fingers) isMouse(id int) bool { return f.hasMouse && f.mouseID == id }

func (f *fingers) endStep() {
	kept := f.touches[:0]
	for _, t := range f.touches {
		if !t.Released {
			t.Pressed = false
			kept = append(kept, t)
		}
	}
	f.touches = kept
}

// Touches returns the fingers on the screen and those lifted since the last step, in the
// order in which they came down. The next step reuses the slice.
//
// A finger that comes down while no other is down is also the mouse and its left button.
func (in *Input) Touches() []Touch { return in.fingers.touches }

// Touch puts a finger down, or moves one that is down.
func (in *Input) Touch(id int, x, y float64, inside bool) {
	f := &in.fingers
	t := f.down(id)
	if t == nil {
		if !f.anyDown() {
			f.mouseID, f.hasMouse = id, true
		}
		f.touches = append(f.touches, Touch{ID: id, Pressed: true})
		t = &f.touches[len(f.touches)-1]
		if f.isMouse(id) {
			in.MoveMouse(x, y, inside)
			in.Press(MouseLeft)
		}
	} else if f.isMouse(id) {
		in.MoveMouse(x, y, inside)
	}
	t.X, t.Y, t.Inside = x, y, inside
}

// Lift takes a finger off the screen.
func (in *Input) Lift(id int) {
	f := &in.fingers
	t := f.down(id)
	if t == nil {
		return
	}
	t.Released = true
	if f.isMouse(id) {
		f.hasMouse = false
		in.Release(MouseLeft)
	}
}
