package window

import (
	"syscall/js"

	"github.com/multiplane2d/multiplane/engine"
)

// gamepads reads the browser's pads. The browser gives a new one the first free index, so that is its player.
type gamepads struct {
	// mayExist is false from a look that finds no pad until one is plugged in. Each look allocates.
	mayExist bool
}

// The numbers of the buttons and axes in a browser's standard mapping.
var (
	standardButtons = map[int]engine.PadButton{
		0: engine.PadA, 1: engine.PadB, 2: engine.PadX, 3: engine.PadY,
		4: engine.PadLeftShoulder, 5: engine.PadRightShoulder, 8: engine.PadBack, 9: engine.PadStart,
		10: engine.PadLeftStick, 11: engine.PadRightStick,
		12: engine.PadUp, 13: engine.PadDown, 14: engine.PadLeft, 15: engine.PadRight, 16: engine.PadGuide,
	}
	standardTriggers = map[int]engine.Axis{6: engine.LeftTrigger, 7: engine.RightTrigger}
	standardAxes     = [...]engine.Axis{engine.LeftStickX, engine.LeftStickY, engine.RightStickX, engine.RightStickY}
)

func newGamepads(c *callbacks) *gamepads {
	g := &gamepads{mayExist: true}
	c.listen(js.Global(), "gamepadconnected", func(js.Value) { g.mayExist = true })
	return g
}

func (g *gamepads) poll(in *engine.Input) {
	if !g.mayExist {
		return
	}
	g.mayExist = false
	pads := try(js.Global().Get("navigator"), "getGamepads") // a page that frames the game may forbid them
	if !pads.Truthy() {
		return
	}
	for player := range engine.MaxGamepads {
		if pad := pads.Index(player); pad.Truthy() && pad.Get("connected").Truthy() {
			g.mayExist = true
			readGamepad(in.Gamepad(player), pad)
		} else {
			in.Gamepad(player).Disconnect()
		}
	}
}

func readGamepad(to *engine.Gamepad, from js.Value) {
	to.Connect()
	buttons, axes := from.Get("buttons"), from.Get("axes")
	for i := range buttons.Length() {
		if trigger, ok := standardTriggers[i]; ok {
			to.Move(trigger, buttons.Index(i).Get("value").Float())
		}
		button, ok := standardButtons[i]
		if !ok {
			continue
		}
		if buttons.Index(i).Get("pressed").Truthy() {
			to.Press(button)
		} else {
			to.Release(button)
		}
	}
	for i := range min(axes.Length(), len(standardAxes)) {
		to.Move(standardAxes[i], axes.Index(i).Float())
	}
}
