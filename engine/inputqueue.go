package engine

// inputEvent is one thing that the player did to a key or a button of the mouse.
type inputEvent struct {
	kind      inputEventKind
	button    Button
	character rune
	at        mousePosition // where the pointer was at the time
}

type inputEventKind uint8

const (
	pressEvent inputEventKind = iota
	releaseEvent
	repeatEvent
	textEvent
)

// feed gives an event to the next step if that has room, and otherwise to a later one.
func (in *Input) feed(e inputEvent) {
	if e.button >= buttonCount {
		return
	}
	e.at = in.pointer
	if len(in.waiting) == 0 && in.hasRoomFor(e) {
		in.admit(e)
		return
	}
	in.waiting = append(in.waiting, e)
	in.holdPointerBack()
}

func (in *Input) admitWaiting() {
	for len(in.waiting) > 0 && in.hasRoomFor(in.waiting[0]) {
		in.admit(in.waiting[0])
		in.waiting = in.waiting[1:]
	}
	in.holdPointerBack()
}

// holdPointerBack keeps the pointer from running ahead of the events that wait, only
// to jump back to them.
func (in *Input) holdPointerBack() {
	if len(in.waiting) > 0 && !in.pinned {
		in.pinned, in.pinnedAt = true, in.waiting[0].at
	}
}

// hasRoomFor reports whether the step can show e along with all that it shows already.
func (in *Input) hasRoomFor(e inputEvent) bool {
	if e.kind == textEvent {
		return !in.textEdited
	}
	state, held := in.buttons[e.button], e.kind == pressEvent
	switch {
	case e.kind == repeatEvent || held == state.held:
		return true
	case !state.canHold(held):
		return false
	case e.button.isMouse():
		return e.at == in.pinnedAt || in.canPinElsewhere(e.button)
	case e.button.isModifier() && !held:
		// Control must still be down in the step that has the S of Control+S.
		return state.pressed || !in.stroked
	}
	return true
}

// canPinElsewhere reports whether the step may show the pointer at another place for
// the sake of b. A button that was tapped needs one more step at its own place, in
// which Down turns false, unless it is pressed again and so stays down.
func (in *Input) canPinElsewhere(b Button) bool {
	for other := MouseLeft; other < buttonCount; other++ {
		if s := in.buttons[other]; s.changed() || s.tapped && other != b {
			return false
		}
	}
	return true
}

func (in *Input) admit(e inputEvent) {
	state := &in.buttons[e.button]
	switch {
	case e.kind == textEvent:
		in.text = append(in.text, e.character)
	case e.kind == repeatEvent && state.held:
		state.repeated = true
		in.noteStroke(e.button)
	case e.kind == pressEvent && !state.held:
		state.hold(true)
		in.noteStroke(e.button)
		in.pinFor(e)
	case e.kind == releaseEvent && state.held:
		state.hold(false)
		in.pinFor(e)
	}
}

// noteStroke records what a press or a repeat of b keeps out of the same step.
func (in *Input) noteStroke(b Button) {
	if !b.isModifier() {
		in.stroked = true
	}
	if b.editsText() {
		in.textEdited = true
	}
}

func (in *Input) pinFor(e inputEvent) {
	if e.button.isMouse() {
		in.pinned, in.pinnedAt = true, e.at
	}
}
