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

// seat gives the controller to the first player who has none.
func (g *gamepads) seat(in *engine.Input, c *sdl.GameController, id sdl.JoystickID) bool {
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
		if e.Type == sdl.CONTROLLERDEVICEADDED { // Which is a device index here, and an id elsewhere
			if c := sdl.GameControllerOpen(int(e.Which)); c != nil && !g.seat(in, c, c.Joystick().InstanceID()) {
				c.Close()
			}
		} else if i := g.player(e.Which); e.Type == sdl.CONTROLLERDEVICEREMOVED && i >= 0 {
			g[i].controller.Close()
			g[i].taken = false
			in.Gamepad(i).Disconnect()
		}
	}
}
