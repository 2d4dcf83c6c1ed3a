package engine

import "math"

// MaxGamepads is the most players that have a gamepad at once.
const MaxGamepads = 8

// PadButton is a button of a gamepad, named for its place on an Xbox controller.
// PadA is the lowest of the four, whatever the pad has printed on it.
type PadButton uint8

// The buttons of a gamepad.
const (
	PadA PadButton = iota
	PadB
	PadX
	PadY
	PadBack
	PadGuide
	PadStart
	PadLeftStick
	PadRightStick
	PadLeftShoulder
	PadRightShoulder
	PadUp
	PadDown
	PadLeft
	PadRight

	padButtonCount
)

// Axis is one direction of a stick, from -1 (left or up) to 1, or a trigger,
// from 0 to 1.
type Axis uint8

// The axes of a gamepad.
const (
	LeftStickX Axis = iota
	LeftStickY
	RightStickX
	RightStickY
	LeftTrigger
	RightTrigger

	axisCount
)

// deadZone is how far from the middle a worn stick may come to rest.
const deadZone = 0.15

// Gamepad is one player's controller. It is read and fed as [Input] is.
type Gamepad struct {
	connected bool
	buttons   [padButtonCount]padButtonState
	axes      [axisCount]float64
}

// padButtonState also counts the edges that wait for a later step. They alternate
// between press and release, so their number says all.
type padButtonState struct {
	buttonState
	lastFed bool
	waiting int
}

func (s *padButtonState) feed(held bool) {
	if held != s.lastFed {
		s.lastFed = held
		s.waiting++
		s.admitWaiting()
	}
}

func (s *padButtonState) admitWaiting() {
	for s.waiting > 0 && s.canHold(!s.held) {
		s.hold(!s.held)
		s.waiting--
	}
}

// button gives a button that does not exist a state that nothing else sees.
func (g *Gamepad) button(b PadButton) *padButtonState {
	if b >= padButtonCount {
		return &padButtonState{}
	}
	return &g.buttons[b]
}

// Connected reports whether the player has a gamepad.
func (g *Gamepad) Connected() bool { return g.connected }

// Down reports whether b is held. Even the shortest tap is down for one step.
func (g *Gamepad) Down(b PadButton) bool { return g.button(b).down() }

// Pressed reports whether b went down since the last step.
func (g *Gamepad) Pressed(b PadButton) bool { return g.button(b).pressed }

// Released reports whether b came up since the last step.
func (g *Gamepad) Released(b PadButton) bool { return g.button(b).released }

// Axis returns the position of a. It is exactly 0 near rest, and rises smoothly
// from there. A stick keeps its angle, and is never further than 1 from its middle.
func (g *Gamepad) Axis(a Axis) float64 {
	var distance float64
	switch a {
	case LeftStickX, LeftStickY:
		distance = length(g.axes[LeftStickX], g.axes[LeftStickY])
	case RightStickX, RightStickY:
		distance = length(g.axes[RightStickX], g.axes[RightStickY])
	case LeftTrigger, RightTrigger:
		distance = math.Abs(g.axes[a])
	}
	if distance <= deadZone {
		return 0
	}
	strength := min((distance-deadZone)/(1-deadZone), 1)
	return g.axes[a] / distance * strength
}

// length rounds each product, so that it gives the same on every processor.
func length(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// Connect plugs the pad in.
func (g *Gamepad) Connect() { g.connected = true }

// Disconnect unplugs the pad, which lets go of its buttons and sticks.
func (g *Gamepad) Disconnect() {
	for b := range padButtonCount {
		g.Release(b)
	}
	g.connected = false
	g.axes = [axisCount]float64{}
}

// Press holds b down until it is released.
func (g *Gamepad) Press(b PadButton) { g.button(b).feed(true) }

// Release lets go of b.
func (g *Gamepad) Release(b PadButton) { g.button(b).feed(false) }

// Move puts a at a position, as the hardware reports it.
func (g *Gamepad) Move(a Axis, position float64) {
	if a < axisCount {
		g.axes[a] = position
	}
}

func (g *Gamepad) endStep() {
	for i := range g.buttons {
		g.buttons[i].endStep()
		g.buttons[i].admitWaiting()
	}
}
