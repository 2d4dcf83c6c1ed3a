package engine

// Input is the keyboard, mouse and gamepads as one step of the game sees them.
//
// Press, Release, MoveMouse, Scroll and Type feed it, and count for the next
// step. A window calls them for the player, and a test calls them itself.
type Input struct {
	buttons        [buttonCount]buttonState
	mouseX, mouseY float64
	mouseInside    bool
	wheelX, wheelY float64
	text           []rune
	gamepads       [MaxGamepads]Gamepad
}

// buttonState keeps the edges apart from the level, so that a tap which starts
// and ends between two steps is not lost.
type buttonState struct{ held, pressed, released bool }

func (s buttonState) down() bool { return s.held || s.pressed }

func (s *buttonState) hold(held bool) {
	s.pressed = s.pressed || held && !s.held
	s.released = s.released || !held && s.held
	s.held = held
}

// stateOf gives a button that does not exist a state that nothing else sees.
func stateOf[B Button | PadButton](states []buttonState, b B) *buttonState {
	if int(b) >= len(states) {
		return &buttonState{}
	}
	return &states[b]
}

func forgetEdges(states []buttonState) {
	for i, s := range states {
		states[i] = buttonState{held: s.held}
	}
}

func releaseAll(states []buttonState) {
	for i := range states {
		states[i].hold(false)
	}
}

// Down reports whether b is held. Even the shortest tap is down for one step.
func (in *Input) Down(b Button) bool { return stateOf(in.buttons[:], b).down() }

// Pressed reports whether b went down since the last step. Holding a key does
// not repeat it.
func (in *Input) Pressed(b Button) bool { return stateOf(in.buttons[:], b).pressed }

// Released reports whether b came up since the last step.
func (in *Input) Released(b Button) bool { return stateOf(in.buttons[:], b).released }

// Mouse returns the pointer's position on the game's Screen, whatever the size
// and density of the window. Over the bars round the picture, or off the window,
// inside is false.
func (in *Input) Mouse() (x, y float64, inside bool) { return in.mouseX, in.mouseY, in.mouseInside }

// Wheel returns the notches scrolled since the last step, rightward and downward.
func (in *Input) Wheel() (x, y float64) { return in.wheelX, in.wheelY }

// Text returns the characters typed since the last step. The next step reuses
// the slice.
func (in *Input) Text() []rune { return in.text }

// Gamepad returns the pad of a player, counted from 0. Where there is none, it
// returns one that is not connected and at rest.
func (in *Input) Gamepad(player int) *Gamepad {
	if player < 0 || player >= MaxGamepads {
		return &Gamepad{}
	}
	return &in.gamepads[player]
}

// Press holds b down until it is released.
func (in *Input) Press(b Button) { stateOf(in.buttons[:], b).hold(true) }

// Release lets go of b.
func (in *Input) Release(b Button) { stateOf(in.buttons[:], b).hold(false) }

// MoveMouse sets what [Input.Mouse] returns.
func (in *Input) MoveMouse(x, y float64, inside bool) {
	in.mouseX, in.mouseY, in.mouseInside = x, y, inside
}

// Scroll turns the wheel.
func (in *Input) Scroll(x, y float64) { in.wheelX, in.wheelY = in.wheelX+x, in.wheelY+y }

// Type adds to [Input.Text]. It presses no key.
func (in *Input) Type(text string) {
	for _, r := range text {
		in.text = append(in.text, r)
	}
}

func (in *Input) endStep() {
	forgetEdges(in.buttons[:])
	for i := range in.gamepads {
		forgetEdges(in.gamepads[i].buttons[:])
	}
	in.wheelX, in.wheelY, in.text = 0, 0, in.text[:0]
}
