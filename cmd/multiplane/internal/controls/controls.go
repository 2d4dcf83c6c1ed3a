// Package controls is how the player walks and works the window in each of the command's games.
package controls

import (
	"github.com/multiplane2d/multiplane/drawable"
	"github.com/multiplane2d/multiplane/engine"
	"github.com/multiplane2d/multiplane/gameobj"
)

// Walk steers c by the arrow keys or the first gamepad, and sends it to where a
// click lands in the screen's first view. It reports whether the player did either.
func Walk(c *gameobj.Character, in *engine.Input, screen drawable.Screen) bool {
	pad := in.Gamepad(0)
	held := func(key engine.Button, button engine.PadButton) float64 {
		if in.Down(key) || pad.Down(button) {
			return 1
		}
		return 0
	}
	dx := held(engine.KeyRight, engine.PadRight) - held(engine.KeyLeft, engine.PadLeft) + pad.Axis(engine.LeftStickX)
	dy := held(engine.KeyDown, engine.PadDown) - held(engine.KeyUp, engine.PadUp) + pad.Axis(engine.LeftStickY)
	x, y, inside := in.Mouse()
	clicked := inside && in.Pressed(engine.MouseLeft)
	if clicked {
		x, y = screen.ToWorld(screen.Views[0], x, y)
		c.WalkTo(x-0.5, y-0.5) // positions round to the nearest pixel, and the pointer is inside one
	}
	c.Steer(dx, dy)
	return clicked || dx != 0 || dy != 0
}
