package engine

// Input is the keyboard, mouse, touch screen and gamepads as one step of the game sees them.
//
// Press, Release, Repeat, MoveMouse, Scroll, Type, Touch and Lift feed it, and count for the
// next step. A window calls them for the player, and a test calls them itself. What one
// step cannot show without losing something, such as a second click, waits in its
// order for the steps that follow.
//
// These wait for a later step:
//   - a second press of the same button, or a press after its release;
//   - a button of the mouse that changes at another place;
//   - the release of Control, Shift, Alt or Meta after a press that it applied to;
//   - text typed after Backspace, Delete, Enter, Tab, Home, End or an arrow.
type Input struct {
	buttons [buttonCount]buttonState
	// pointer is where the mouse is now. While pinned is set, the step sees pinnedAt
	// in its place, so that a click stays where it was made.
	pointer, pinnedAt mousePosition
	pinned            bool
	wheelX, wheelY    float64
	text              []rune
	gamepads          [MaxGamepads]Gamepad
	fingers           fingers

	waiting []inputEvent // oldest first
	// stroked says that this step has a press or a repeat of anything but a modifier,
	// and textEdited that it has one of a key that edits text.
	stroked, textEdited bool
	textRead, wantsText bool
}

type mousePosition struct {
	x, y   float64
	inside bool
}

// state returns the zero state for a button that does not exist.
func (in *Input) state(b Button) buttonState {
	if b >= buttonCount {
		return buttonState{}
	}
	return in.buttons[b]
}

// Down reports whether b is held. Even the shortest tap is down for one step.
func (in *Input) Down(b Button) bool { return in.state(b).down() }

// Pressed reports whether b went down since the last step. Holding a key does
// not repeat it.
func (in *Input) Pressed(b Button) bool { return in.state(b).pressed }

// Repeated is like Pressed, and is true again each time that a held key repeats, at the
// pace that the player has set for typing. It suits Backspace, and arrows in a menu.
func (in *Input) Repeated(b Button) bool { return in.state(b).pressed || in.state(b).repeated }

// Released reports whether b came up since the last step.
func (in *Input) Released(b Button) bool { return in.state(b).released }

// Mouse returns the pointer's position on the game's Screen, whatever the size
// and density of the window. Over the bars round the picture, or off the window,
// inside is false.
//
// In a step where Pressed, Released or Down changes for a button of the mouse, it
// returns where that happened, even if the pointer has moved on.
func (in *Input) Mouse() (x, y float64, inside bool) {
	at := in.pointer
	if in.pinned {
		at = in.pinnedAt
	}
	return at.x, at.y, at.inside
}

// Wheel returns the notches scrolled since the last step, rightward and downward.
func (in *Input) Wheel() (x, y float64) { return in.wheelX, in.wheelY }

// Text returns the characters typed since the last step. They were typed before any
// key of this step that edits text, such as Backspace or Enter. The next step reuses
// the slice. Call it in every step in which the player may type: see [TextWhenRead].
func (in *Input) Text() []rune {
	in.textRead = true
	return in.text
}

// WantsText tells a [Display] whether the game takes text at present.
func (in *Input) WantsText() bool { return in.wantsText }

// Gamepad returns the pad of a player, counted from 0. Where there is none, it
// returns one that is not connected and at rest.
func (in *Input) Gamepad(player int) *Gamepad {
	if player < 0 || player >= MaxGamepads {
		return &Gamepad{}
	}
	return &in.gamepads[player]
}

// Press holds b down until it is released. A button of the mouse goes down where
// MoveMouse last put the pointer.
func (in *Input) Press(b Button) { in.feed(inputEvent{kind: pressEvent, button: b}) }

// Release lets go of b.
func (in *Input) Release(b Button) { in.feed(inputEvent{kind: releaseEvent, button: b}) }

// Repeat has b repeat once, if it is held.
func (in *Input) Repeat(b Button) { in.feed(inputEvent{kind: repeatEvent, button: b}) }

// MoveMouse moves the pointer.
func (in *Input) MoveMouse(x, y float64, inside bool) { in.pointer = mousePosition{x, y, inside} }

// Scroll turns the wheel.
func (in *Input) Scroll(x, y float64) {
	in.wheelX += x
	in.wheelY += y
}

// Type adds to [Input.Text]. It presses no key.
func (in *Input) Type(text string) {
	for _, r := range text {
		in.feed(inputEvent{kind: textEvent, character: r})
	}
}

// beginStep comes before each Update.
func (in *Input) beginStep(mode TextInput) {
	if mode == TextOff {
		in.text = in.text[:0]
	}
}

// endStep forgets what the game has seen, and lets in what was waiting.
func (in *Input) endStep(mode TextInput) {
	in.wantsText = mode == TextOn || mode == TextWhenRead && in.textRead
	in.textRead, in.stroked, in.textEdited = false, false, false
	in.wheelX, in.wheelY = 0, 0
	in.text = in.text[:0]
	in.fingers.endStep()
	for i := range in.gamepads {
		in.gamepads[i].endStep()
	}
	for i := range in.buttons {
		in.buttons[i].endStep()
	}
	in.pinned = false
	for _, s := range in.buttons[MouseLeft:] {
		if s.tapped {
			in.pinned = true
		}
	}
	in.admitWaiting()
}
