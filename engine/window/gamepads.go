//go:build cgo

package window

import (
	"fmt"
	"math"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
)

// gamepads holds each player's controller. A new one takes the first free place,
// so unplugging one renumbers nobody.
type gamepads [engine.MaxGamepads]struct {
	controller *sdl.GameController
	id         sdl.JoystickID
	taken      bool
}

func (*gamepads) open() error {
	if err := sdl.InitSubSystem(sdl.INIT_GAMECONTROLLER); err != nil {
		return fmt.Errorf("gamepads cannot start: %w", err)
	}
	return nil
}

// close also closes the controllers.
func (*gamepads) close() { sdl.QuitSubSystem(sdl.INIT_GAMECONTROLLER) }

// player returns who holds the controller, or -1.
func (g *gamepads) player(id sdl.JoystickID) int {
	for i := range g {
		if g[i].taken && g[i].id == id {
			return i
		}
	}
	return -1
}

// assign gives the controller to the first player who has none.
func (g *gamepads) assign(in *engine.Input, c *sdl.GameController, id sdl.JoystickID) bool {
	if g.player(id) >= 0 {
		return false
	}
	for i := range g {
		if !g[i].taken {
			g[i].controller, g[i].id, g[i].taken = c, id, true
			in.Gamepad(i).Connect()
			return true
		}
	}
	return false
}

// handle feeds in with a controller's event. The engine numbers buttons and axes
// as SDL does.
func (g *gamepads) handle(in *engine.Input, event sdl.Event) {
	switch e := event.(type) {
	case *sdl.ControllerAxisEvent:
		in.Gamepad(g.player(e.Which)).Move(engine.Axis(e.Axis), float64(e.Value)/math.MaxInt16)
	case *sdl.ControllerButtonEvent:
		if pad := in.Gamepad(g.player(e.Which)); e.State == sdl.PRESSED {
			pad.Press(engine.PadButton(e.Button))
		} else {
			pad.Release(engine.PadButton(e.Button))
		}
	case *sdl.ControllerDeviceEvent:
		switch e.Type {
		case sdl.CONTROLLERDEVICEADDED:
			g.plugIn(in, int(e.Which)) // Which is a device index here, and an id elsewhere
		case sdl.CONTROLLERDEVICEREMOVED:
			g.unplug(in, e.Which)
		}
	}
}

func (g *gamepads) plugIn(in *engine.Input, device int) {
	c := sdl.GameControllerOpen(device)
	if c == nil {
		return
	}
	assigned := g.assign(in, c, c.Joystick().InstanceID())
	if !assigned {
		c.Close()
	}
}

func (g *gamepads) unplug(in *engine.Input, id sdl.JoystickID) {
	player := g.player(id)
	if player < 0 {
		return
	}
	g[player].controller.Close()
	g[player].taken = false
	in.Gamepad(player).Disconnect()
}
