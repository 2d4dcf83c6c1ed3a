package gameobj

import (
	"image"
	"math"
	"time"
)

// Keys is a keyboard, a gamepad's buttons or a stick during one tick. See [Stage.Navigate].
type Keys struct {
	// X and Y are the direction that is held, from -1 (left or up) to 1.
	X, Y float64
	// Pressed is whether a direction went down since the last tick. It may be left out, but
	// then taps in two ticks running look like one long press.
	Pressed bool
	// Confirm, Next and Previous are whether such a key went down since the last tick. The last
	// two go through the controls in the order they were added, as Tab and Shift+Tab do.
	Confirm, Next, Previous bool
}

// Buttons is a device whose buttons have the type B, such as *engine.Input or *engine.Gamepad.
type Buttons[B any] interface {
	Down(B) bool
	Pressed(B) bool
}

// ReadKeys returns five buttons of a device as they are in this tick:
//
//	gameobj.ReadKeys(&e.Input, engine.KeyUp, engine.KeyDown, engine.KeyLeft, engine.KeyRight, engine.KeyEnter)
func ReadKeys[B any](device Buttons[B], up, down, left, right, confirm B) Keys {
	held := func(b B) float64 {
		if device.Down(b) {
			return 1
		}
		return 0
	}
	return Keys{
		X:       held(right) - held(left),
		Y:       held(down) - held(up),
		Pressed: device.Pressed(up) || device.Pressed(down) || device.Pressed(left) || device.Pressed(right),
		Confirm: device.Pressed(confirm),
	}
}

// mergeKeys takes the direction from the device that is pushed furthest, and presses from any.
func mergeKeys(devices []Keys) (all Keys) {
	for _, k := range devices {
		if (vec{k.X, k.Y}).length() > (vec{all.X, all.Y}).length() {
			all.X, all.Y = k.X, k.Y
		}
		all.Pressed = all.Pressed || k.Pressed
		all.Confirm = all.Confirm || k.Confirm
		all.Next = all.Next || k.Next
		all.Previous = all.Previous || k.Previous
	}
	return all
}

const (
	// A stick counts as pushed from the first of these, until it falls below the second.
	// The gap keeps an unsteady thumb from stepping twice.
	stickPushed, stickLetGo = 0.5, 0.3
	// A held direction steps again after the first of these, and then at each of the second.
	repeatDelay, repeatInterval = 400 * time.Millisecond, 100 * time.Millisecond
)

// A repeater turns a held direction into steps, at one pace for every device.
type repeater struct {
	held image.Point
	wait timer
}

func (r *repeater) advance(dt time.Duration) { r.wait.advance(dt) }

// pause stops the held direction from stepping again.
func (r *repeater) pause() { r.wait = timer{length: math.MaxInt64} }

// step returns one step along an axis, or zero.
func (r *repeater) step(k Keys) image.Point {
	direction := r.held
	switch {
	case !k.Pressed && vecOf(r.held).dot(vec{k.X, k.Y}) >= stickLetGo:
	case max(math.Abs(k.X), math.Abs(k.Y)) < stickPushed:
		direction = image.Point{}
	case math.Abs(k.X) > math.Abs(k.Y):
		direction = image.Pt(int(math.Copysign(1, k.X)), 0)
	default:
		direction = image.Pt(0, int(math.Copysign(1, k.Y)))
	}
	switch {
	case k.Pressed || direction != r.held:
		r.held, r.wait = direction, timer{length: repeatDelay}
	case r.wait.running():
		return image.Point{}
	default:
		r.wait = timer{length: repeatInterval}
	}
	return direction
}
