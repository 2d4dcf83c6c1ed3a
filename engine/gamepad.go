package engine

import "math"

// MaxGamepads is the most players that have a gamepad at once.
const MaxGamepads = 8

// PadButton is a button of a gamepad, named as on an Xbox controller.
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
	buttons   [padButtonCount]buttonState
	axes      [axisCount]float64
}

// Connected reports whether the player has a gamepad.
func (g *Gamepad) Connected() bool { return g.connected }

// Down reports whether b is held. Even the shortest tap is down for one step.
func (g *Gamepad) Down(b PadButton) bool { return stateOf(g.buttons[:], b).down() }

// Pressed reports whether b went down since the last step.
func (g *Gamepad) Pressed(b PadButton) bool { return stateOf(g.buttons[:], b).pressed }

// Released reports whether b came up since the last step.
func (g *Gamepad) Released(b PadButton) bool { return stateOf(g.buttons[:], b).released }

// Axis returns the position of a. It is exactly 0 near rest, and rises smoothly
// from there.
func (g *Gamepad) Axis(a Axis) float64 {
	if a >= axisCount || math.Abs(g.axes[a]) <= deadZone {
		return 0
	}
	return math.Copysign(min((math.Abs(g.axes[a])-deadZone)/(1-deadZone), 1), g.axes[a])
}

// Connect plugs the pad in.
func (g *Gamepad) Connect() { g.connected = true }

// Disconnect unplugs the pad, which lets go of its buttons and sticks.
func (g *Gamepad) Disconnect() {
	releaseAll(g.buttons[:])
	g.connected, g.axes = false, [axisCount]float64{}
}

// Press holds b down until it is released.
func (g *Gamepad) Press(b PadButton) { stateOf(g.buttons[:], b).hold(true) }

// Release lets go of b.
func (g *Gamepad) Release(b PadButton) { stateOf(g.buttons[:], b).hold(false) }

// Move puts a at a position, as the hardware reports it.
func (g *Gamepad) Move(a Axis, position float64) {
	if a < axisCount {
		g.axes[a] = position
	}
}
