//go:build cgo

package window

import (
	"image"
	"slices"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/multiplane2d/multiplane/engine"
)

func TestKeysAreNumberedAsInSDL(t *testing.T) {
	for key, scancode := range map[engine.Button]sdl.Scancode{
		engine.KeyA: sdl.SCANCODE_A, engine.Key0: sdl.SCANCODE_0, engine.KeySpace: sdl.SCANCODE_SPACE,
		engine.KeyBackslash: sdl.SCANCODE_BACKSLASH, engine.KeySemicolon: sdl.SCANCODE_SEMICOLON,
		engine.KeyF1: sdl.SCANCODE_F1, engine.KeyHome: sdl.SCANCODE_HOME, engine.KeyPageDown: sdl.SCANCODE_PAGEDOWN,
		engine.KeyRight: sdl.SCANCODE_RIGHT, engine.KeyUp: sdl.SCANCODE_UP, engine.KeypadPeriod: sdl.SCANCODE_KP_PERIOD,
		engine.KeyLeftShift: sdl.SCANCODE_LSHIFT, engine.KeyRightMeta: sdl.SCANCODE_RGUI,
	} {
		var in engine.Input
		(&display{}).handle(&in, &sdl.KeyboardEvent{State: sdl.PRESSED, Keysym: sdl.Keysym{Scancode: scancode}})
		if !in.Pressed(key) {
			t.Errorf("scancode %d did not press key %d", scancode, key)
		}
	}
}

func TestGamepadsKeepTheirPlayers(t *testing.T) {
	var in engine.Input
	var d display
	if !d.pads.assign(&in, nil, 7) || !d.pads.assign(&in, nil, 9) || d.pads.assign(&in, nil, 9) {
		t.Fatal("each controller must be assigned once")
	}
	for _, event := range []sdl.Event{
		&sdl.ControllerAxisEvent{Which: 7, Axis: sdl.CONTROLLER_AXIS_TRIGGERRIGHT, Value: 32767},
		&sdl.ControllerAxisEvent{Which: 9, Axis: sdl.CONTROLLER_AXIS_RIGHTY, Value: -32768},
		&sdl.ControllerButtonEvent{Which: 9, Button: sdl.CONTROLLER_BUTTON_DPAD_RIGHT, State: sdl.PRESSED},
		&sdl.ControllerButtonEvent{Which: 8, Button: sdl.CONTROLLER_BUTTON_A, State: sdl.PRESSED},
	} {
		d.handle(&in, event)
	}
	first, second := in.Gamepad(0), in.Gamepad(1)
	if first.Axis(engine.RightTrigger) != 1 || first.Down(engine.PadA) || first.Down(engine.PadRight) {
		t.Errorf("the first pad is %+v", first)
	}
	d.handle(&in, &sdl.ControllerDeviceEvent{Type: sdl.CONTROLLERDEVICEREMOVED, Which: 7})
	if first.Connected() || first.Axis(engine.RightTrigger) != 0 {
		t.Errorf("unplugged, the first pad is %+v", first)
	}
	if !second.Connected() || !second.Down(engine.PadRight) || second.Axis(engine.RightStickY) != -1 {
		t.Errorf("the second pad is %+v", second)
	}
	d.pads.assign(&in, nil, 11)
	if d.pads.player(11) != 0 {
		t.Errorf("a new pad went to player %d", d.pads.player(11))
	}
}

func TestAFingerIsTheMouseOnce(t *testing.T) {
	if err := acquireVideo("offscreen"); err != nil { // SDL needs it to look a touch device up
		t.Fatal(err)
	}
	defer releaseVideo()
	var in engine.Input
	d := display{layout: layout{points: point{200, 100}, pixels: image.Pt(400, 200), picture: image.Pt(40, 20), rect: image.Rect(0, 0, 400, 200)}}
	d.handle(&in, &sdl.MouseMotionEvent{X: 5, Y: 5})
	d.handle(&in, &sdl.TouchFingerEvent{Type: sdl.FINGERDOWN, FingerID: 3, X: 0.25, Y: 0.5})
	d.handle(&in, &sdl.MouseButtonEvent{Which: sdl.TOUCH_MOUSEID, Button: sdl.BUTTON_LEFT, State: sdl.RELEASED})
	d.pointer.follow(&in, d.layout)
	if x, y, inside := in.Mouse(); x != 10 || y != 10 || !inside || !in.Pressed(engine.MouseLeft) || in.Released(engine.MouseLeft) {
		t.Errorf("the mouse is at %v, %v, %v, and released is %v", x, y, inside, in.Released(engine.MouseLeft))
	}
	d.handle(&in, &sdl.TouchFingerEvent{Type: sdl.FINGERUP, FingerID: 3, X: 0.5, Y: 0.5})
	want := []engine.Touch{{ID: 3, X: 20, Y: 10, Inside: true, Pressed: true, Released: true}}
	if !slices.Equal(in.Touches(), want) {
		t.Errorf("the touches are %+v", in.Touches())
	}
}
