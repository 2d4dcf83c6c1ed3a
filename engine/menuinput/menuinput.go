// Package menuinput works the controls of a [gameobj.Stage] with the usual keys and buttons. For others,
// call the stage's Point and Navigate yourself.
package menuinput

import (
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
)

// Work passes the mouse, the keyboard and every gamepad to a stage. Call it once a tick, before
// the stage's Update. It returns what a key has clicked, or else what the pointer is on.
//
// The arrows, a pad's cross and its left stick move the focus, as do Tab and Shift+Tab.
// Enter and a pad's lowest button click.
func Work(stage *gameobj.Stage, in *engine.Input) gameobj.Aim {
	pointed := stage.Point(gameobj.ReadPointer(in, engine.MouseLeft, engine.MouseRight))

	var room [1 + 2*engine.MaxGamepads]gameobj.Keys
	devices := append(room[:0], keyboard(in))
	for player := range engine.MaxGamepads {
		pad := in.Gamepad(player)
		cross := gameobj.ReadKeys(pad, engine.PadUp, engine.PadDown, engine.PadLeft, engine.PadRight, engine.PadA)
		stick := gameobj.Keys{X: pad.Axis(engine.LeftStickX), Y: pad.Axis(engine.LeftStickY)}
		devices = append(devices, cross, stick)
	}
	if keyed := stage.Navigate(devices...); keyed.Clicked {
		return keyed
	}
	return pointed
}

func keyboard(in *engine.Input) gameobj.Keys {
	keys := gameobj.ReadKeys(in, engine.KeyUp, engine.KeyDown, engine.KeyLeft, engine.KeyRight, engine.KeyEnter)
	keys.Confirm = keys.Confirm || in.Pressed(engine.KeypadEnter)
	if in.Repeated(engine.KeyTab) {
		keys.Previous = in.Down(engine.KeyLeftShift) || in.Down(engine.KeyRightShift)
		keys.Next = !keys.Previous
	}
	return keys
}
